//! The picture of each rule: its icon, its text and its words.

use super::colour::Colour;
use super::icons;
use super::look::{Look, Role};
use super::shapes::Shape;
use crate::maze::{Thing, Value};

pub(super) struct RulePicture {
    pub word: &'static str,
    pub role: Role,
    /// For a thing that has no name to give it one.
    pub colour: Colour,
    pub icon: fn(&Look) -> Vec<Shape>,
    /// Up to two characters. Where things share a cell, each shows its first.
    pub text: fn(&Look) -> String,
    /// What the legend says of it.
    pub meaning: fn(&Thing) -> String,
    /// A verb and a noun for the story, if play changes it.
    pub change: [&'static str; 2],
}

const fn rule(
    word: &'static str,
    role: Role,
    icon: fn(&Look) -> Vec<Shape>,
    text: fn(&Look) -> String,
) -> RulePicture {
    let meaning = |thing: &Thing| thing.word.replace('_', " ") + &exception(thing);
    RulePicture { word, role, colour: Colour::Text, icon, text, meaning, change: ["using", word] }
}

pub(super) static RULE_PICTURES: &[RulePicture] = &[
    RulePicture {
        colour: Colour::Muted,
        meaning: |_| "no crates".into(),
        ..rule("floor", Role::Ground, icons::crate_free_floor, |_| "∷".into())
    },
    rule("start", Role::Object, icons::start, |_| "@".into()),
    rule("walker", Role::Object, icons::walker, |it| labelled('@', it)),
    RulePicture {
        colour: Colour::LastStage,
        ..rule("exit", Role::Object, icons::exit, |_| "★".into())
    },
    RulePicture {
        colour: Colour::Muted,
        meaning: |it| format!("{} (not modelled)", it.name()),
        ..rule("unmodelled", Role::Object, icons::unmodelled, |_| "?".into())
    },
    RulePicture {
        colour: Colour::Wall,
        change: ["breaking", "wall"],
        ..rule("wall", Role::Container, icons::wall, |_| "██".into())
    },
    RulePicture {
        meaning: |it| format!("key {}", it.name()),
        ..rule("key", Role::Object, icons::key, |it| unless_used(it, it.label.to_string()))
    },
    RulePicture {
        meaning: |it| match it.number("cost") {
            Some(cost) => format!("door that needs {cost} × {}", it.name()),
            None => format!("door {}", it.name()),
        },
        ..rule("door", Role::Barrier, icons::door, |it| match it.cost {
            cost @ 2..10 if it.label.len() == 1 => format!("{}{cost}", it.label.to_uppercase()),
            10.. if it.label.len() == 1 => format!("{}+", it.label.to_uppercase()),
            _ => it.label.to_uppercase(),
        })
    },
    rule("one_way", Role::Object, icons::one_way, |it| arrow(['↑', '↓', '←', '→'], it).into()),
    rule("portal", Role::Jump, icons::portal, |it| labelled('○', it)),
    rule("teleport", Role::Jump, icons::teleport, |it| labelled('◉', it)),
    rule("landing", Role::Object, icons::landing, |it| labelled('◌', it)),
    RulePicture {
        meaning: |it| it.condition().iter().map(|it| format!("gate, open while {it}")).collect(),
        ..rule("gate", Role::Barrier, icons::gate, |it| {
            labelled(if it.is_open { ':' } else { '#' }, it)
        })
    },
    RulePicture {
        meaning: switch_meaning,
        ..rule("switch", Role::Object, icons::switch, |it| {
            labelled(if it.is_on { '/' } else { '\\' }, it)
        })
    },
    RulePicture {
        meaning: |it| match it.get("by") {
            Some(Value::Choice(who)) => format!("plate {}, for a {who}", it.name()),
            _ => format!("plate {}", it.name()),
        },
        ..rule("plate", Role::Ground, icons::plate, |it| labelled('_', it))
    },
    rule("solid", Role::Container, icons::solid, |_| "■".into()),
    RulePicture {
        colour: Colour::Wood,
        ..rule("crate", Role::Object, icons::wooden_crate, |_| "▣".into())
    },
    RulePicture {
        change: ["filling", "pit"],
        ..rule("pit", Role::Ground, icons::pit, |it| {
            unless_used(it, labelled(if it.is_open { '▽' } else { '▼' }, it))
        })
    },
    RulePicture {
        colour: Colour::Sand,
        meaning: |_| "crumbling floor".into(),
        change: ["crumbling", "tile"],
        ..rule("crumble", Role::Ground, icons::crumble, |it| {
            if it.is_used { "▓▓" } else { "░" }.into()
        })
    },
    RulePicture {
        colour: Colour::Ice,
        ..rule("ice", Role::Ground, icons::ice, |it| {
            labelled(if it.is_open { '~' } else { '≈' }, it)
        })
    },
    rule("conveyor", Role::Ground, icons::conveyor, |it| {
        labelled(arrow(['⇑', '⇓', '⇐', '⇒'], it), it)
    }),
    RulePicture {
        colour: Colour::Alarm,
        ..rule("deadly", Role::Ground, icons::deadly, |_| "▲▲".into())
    },
    RulePicture {
        colour: Colour::Muted,
        meaning: |it| format!("spot for a key {}", it.name()).trim_end().into(),
        ..rule("spot", Role::Ground, icons::spot, |_| "◦".into())
    },
    RulePicture {
        colour: Colour::Wood,
        ..rule("ladder", Role::Ground, icons::ladder, |_| "╞╡".into())
    },
    RulePicture {
        colour: Colour::Wood,
        meaning: |it| {
            if it.has_flag("drop", true) { "platform to drop through" } else { "platform" }.into()
        },
        ..rule("platform", Role::Ground, icons::platform, |_| "▔▔".into())
    },
];

/// A rule with no picture of its own has this one, and its word in the legend.
pub(super) fn picture_of(word: &str) -> &'static RulePicture {
    static OTHER: RulePicture = rule("thing", Role::Object, icons::other, |_| "◆".into());
    RULE_PICTURES.iter().find(|rule| rule.word == word).unwrap_or(&OTHER)
}

impl Look {
    /// A thing of that rule, with no name and as it is before play.
    pub fn of(word: &'static str) -> Self {
        let &RulePicture { role, colour, .. } = picture_of(word);
        let (label, way, sides, cost) = ("".into(), None, 0, 1);
        let (is_used, is_open, is_on) = Default::default();
        Self { word, role, label, colour, way, sides, cost, is_used, is_open, is_on }
    }
}

/// A mark, and the label as one character: a small letter for `¬A`, and `+` for a longer one.
fn labelled(mark: char, look: &Look) -> String {
    match look.label.strip_prefix('¬') {
        Some(letter) if letter.len() == 1 => format!("{mark}{}", letter.to_lowercase()),
        _ if look.label.len() > 1 => format!("{mark}+"),
        _ => format!("{mark}{}", look.label),
    }
}

fn unless_used(look: &Look, text: String) -> String {
    if look.is_used { String::new() } else { text }
}

fn arrow(arrows: [char; 4], look: &Look) -> char {
    arrows[look.way.map_or(3, |way| way as usize)]
}

fn exception(thing: &Thing) -> String {
    thing.condition().iter().map(|condition| format!(", unless {condition}")).collect()
}

fn switch_meaning(thing: &Thing) -> String {
    let forms = [("on", "turns ", " on"), ("off", "turns ", " off"), ("toggle", "toggles ", "")];
    let actions = forms.into_iter().filter(|form| !thing.names(form.0).is_empty());
    let actions: Vec<String> = actions
        .map(|(field, verb, how)| format!("{verb}{}{how}", thing.names(field).join(", ")))
        .collect();
    let once = if thing.has_flag("once", true) { ", once" } else { "" };
    format!("switch: {}{once}", actions.join(" and ").replace(" on and turns ", " on and "))
}
