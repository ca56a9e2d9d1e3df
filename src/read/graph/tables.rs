//! A room graph that is written as `rooms` and `passages`, in JSON or TOML.

use rustc_hash::FxHashMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Draft;
use crate::base::quoted_room;
use crate::game::Sort;
use crate::maze::Thing;
use crate::read::legend::{Meanings, Source, Value, flags, in_order, integer};
use crate::{Error, Goal, Legend, Passage, Place};

const SETTINGS: [&str; 7] = ["rooms", "passages", "keys", "switches", "conditions", "goal", "win"];
const MOST_STEPS: u32 = 1_000_000;

pub(super) fn parse_toml(text: &str) -> Result<Value<'_>, Error> {
    let root = DeTable::parse(text).map_err(|error| {
        Error::new(format!("the graph is not valid TOML: {}", error.message()))
            .with_place(Place::in_text(text, error.span().map_or(0, |span| span.start)))
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(root.into_inner())))
}

pub(super) fn read<'a>(text: &'a str, root: &Value<'a>, legend: &Legend) -> Result<Draft, Error> {
    let source = Source(text);
    let (mut draft, mut meanings, table) =
        (Draft::default(), Meanings::new(source), source.table(root)?);
    let help = format!("a room graph has `{}`", SETTINGS.join("`, `"));
    if let Some((key, _)) =
        in_order(table).into_iter().find(|it| !SETTINGS.contains(&&**it.0.get_ref()))
        && (table.contains_key("rooms") || table.contains_key("passages"))
    {
        return Err(source.unknown_setting(key, &help));
    }
    let (Some(rooms), Some(passages)) = (table.get("rooms"), table.get("passages")) else {
        return Err(source
            .fault(root, "a room graph needs `rooms` and `passages`")
            .with_help("a legend goes after --legend"));
    };
    meanings.name_conditions(table)?;

    let mut numbers = FxHashMap::default();
    for (name, value) in in_order(source.table(rooms)?) {
        numbers.insert(&**name.get_ref(), draft.rooms.len());
        let added =
            draft.add_room(name.get_ref(), things(&mut meanings, value)?, name.span().start);
        added.map_err(|error| error.with_place(source.place(value)))?;
    }
    let list = passages
        .get_ref()
        .as_array()
        .ok_or_else(|| source.fault(passages, "expected a list of passages"))?;
    for value in list.iter() {
        let passage = passage(source, value, &numbers, &mut meanings)?;
        draft.add_passage(passage).map_err(|error| error.with_place(source.place(value)))?;
    }

    draft.rules.win = table.get("win").map(|win| meanings.condition(win)).transpose()?;
    let mut tables = |setting, sort| {
        let tables =
            table.get(setting).map_or(Ok(Vec::new()), |it| source.table(it).map(in_order))?;
        // A table supplies its name, unless that looks like a slip for one in use.
        for (name, _) in &tables {
            let is_slip = draft.vocabulary.sorts(name.get_ref()).is_empty()
                && draft
                    .vocabulary
                    .of_sort(sort)
                    .any(|known| super::is_near(name.get_ref(), known))
                && !meanings.names(name.get_ref());
            if !is_slip {
                draft.vocabulary.add(name.get_ref(), sort);
            }
        }
        Ok::<_, Error>(tables)
    };
    let (keys, switches) = (tables("keys", Sort::Kind)?, tables("switches", Sort::Switch)?);
    let [consumable, fixed] =
        flags(source, &keys, &draft.vocabulary, Sort::Kind, ["consumable", "fixed"])?;
    let [on] = flags(source, &switches, &draft.vocabulary, Sort::Switch, ["on"])?;
    let is_settled = |kind: &str| {
        keys.iter().any(|it| it.0.get_ref() == kind && it.1.get_ref().get("consumable").is_some())
    };
    let by_legend = legend.rules_for(draft.vocabulary.of_sort(Sort::Kind)).consumable;
    let is_spent = |kind: &&str| match is_settled(kind) {
        true => consumable.contains(kind),
        false => by_legend.as_ref().is_some_and(|kinds| kinds.has(kind)),
    };
    draft.rules = draft
        .rules
        .consumable(draft.vocabulary.of_sort(Sort::Kind).filter(is_spent))
        .fixed(fixed.into_iter().chain(legend.rules.fixed.iter().map(String::as_str)))
        .goal(table.get("goal").map_or(Ok(Goal::Exit), |goal| source.goal(goal))?);
    draft.rules.switches = draft
        .vocabulary
        .of_sort(Sort::Switch)
        .map(|it| (it.to_owned(), on.contains(&it)))
        .collect();

    if let Some((name, error)) = meanings.first_fault(&draft.vocabulary) {
        let help = "each name is that of one kind of key, one switch or one of the `conditions`";
        return Err(error.with_help(help).with_nearest(name, draft.vocabulary.names()));
    }
    Ok(draft)
}

/// One thing or a list, which may be empty.
fn things<'v, 'a>(
    meanings: &mut Meanings<'v, 'a>,
    value: &'v Value<'a>,
) -> Result<Vec<Thing>, Error> {
    if value.get_ref().as_array().is_some_and(|list| list.is_empty()) {
        return Ok(Vec::new());
    }
    meanings.meaning(value)
}

fn passage<'v, 'a>(
    source: Source,
    value: &'v Value<'a>,
    rooms: &FxHashMap<&str, usize>,
    meanings: &mut Meanings<'v, 'a>,
) -> Result<Passage, Error> {
    let table = source.table(value)?;
    let room = |field| {
        let end = table
            .get(field)
            .ok_or_else(|| source.fault(value, format!("this passage has no `{field}`")))?;
        let name =
            end.get_ref().as_integer().map_or_else(|| source.name(end), |it| Ok(it.as_str()))?;
        let unknown = || source.fault(end, format!("no room is called {}", quoted_room(name)));
        rooms.get(name).copied().ok_or_else(|| {
            let mut names: Vec<&str> = rooms.keys().copied().collect();
            names.sort_unstable();
            unknown().with_nearest(name, names.into_iter())
        })
    };
    let (offset, is_one_way, is_trick) = (value.span().start, false, false);
    let mut passage =
        Passage { from: 0, to: 0, steps: 1, is_one_way, is_trick, things: Vec::new(), offset };
    for (key, value) in table {
        match &**key.get_ref() {
            "from" | "to" => {}
            "is" => passage.things = things(meanings, value)?,
            "one_way" => passage.is_one_way = source.flag(value)?,
            "trick" => passage.is_trick = source.flag(value)?,
            "steps" => {
                let steps = integer(value).filter(|steps| (1..=MOST_STEPS).contains(steps));
                let message = || format!("expected a whole number of steps from 1 to {MOST_STEPS}");
                passage.steps = steps.ok_or_else(|| source.fault(value, message()))?;
            }
            _ => {
                return Err(source.unknown_setting(
                    key,
                    "a passage has `from`, `to`, `is`, `steps`, `one_way` and `trick`",
                ));
            }
        }
    }
    Ok(Passage { from: room("from")?, to: room("to")?, ..passage })
}
