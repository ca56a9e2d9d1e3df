//! What a symbol means: one thing or a list of them, each spelt as its rule's syntax says.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue};

use super::condition::{Fill, variable_condition};
use super::source::{Key, Source, Value, in_order, integer, items};
use crate::base::error::quoted;
use crate::game::rules::{RULES, definition, names_in};
use crate::game::{Form, Syntax, View, Vocabulary};
use crate::maze::{self, Thing, offset_of_name};
use crate::task::{Formula, Test};
use crate::{Condition, Direction, Error};

/// Names for conditions can double their size at each step. These bound one, and all of a file's.
const MOST_TESTS: [usize; 2] = [100_000, 10_000_000];
const LONGEST_CHAIN_OF_NAMES: usize = 32;
const MOST_KEYS_AT_ONCE: u64 = 1_000_000_000;

/// Reads meanings, and remembers their conditions until all names are known.
pub(in crate::read) struct Meanings<'v, 'a> {
    source: Source<'a>,
    conditions: Vec<(Condition, &'v Value<'a>)>,
    /// What the names under `conditions` stand for, and the tests that they have added so far.
    named: BTreeMap<&'v str, Formula<String>>,
    tests_added: usize,
    /// Only the `is` of a `[[match]]` table has variables.
    fill: Option<Fill<'v>>,
    view: View,
}

impl<'v, 'a> Meanings<'v, 'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self {
            source,
            conditions: Vec::new(),
            named: BTreeMap::new(),
            tests_added: 0,
            fill: None,
            view: View::Above,
        }
    }

    pub fn of_legend(source: Source<'a>, root: &DeTable) -> Self {
        let has_gravity = root.get("gravity").and_then(|it| it.get_ref().as_bool()) == Some(true);
        Self { view: if has_gravity { View::Side } else { View::Above }, ..Self::new(source) }
    }

    /// `root` is the whole legend's table.
    pub fn filled(
        source: Source<'a>,
        root: &'v DeTable<'a>,
        fill: Fill<'v>,
    ) -> Result<Self, Error> {
        let mut meanings = Self::of_legend(source, root);
        meanings.name_conditions(root)?;
        Ok(Self { fill: Some(fill), ..meanings })
    }

    /// What a text in quotes stands for.
    fn texts(&self, value: &Value, stand_in: Option<&str>) -> Result<Vec<String>, Error> {
        let text = self.source.name(value)?;
        let Some(fill) = self.fill else { return Ok(vec![text.to_owned()]) };
        fill(text, stand_in.unwrap_or(text))
            .map_err(|error| error.with_place(self.source.place(value)))
    }

    pub fn meaning(&mut self, value: &'v Value<'a>) -> Result<Vec<Thing>, Error> {
        let values = items(value);
        let mut things = Vec::new();
        for value in values {
            self.add_thing(value, &mut things)?;
            let has_rules =
                things.iter().try_for_each(|it| definition(it.word).check_view(self.view));
            has_rules
                .and(check_stack(&things))
                .map_err(|error| error.with_place(self.source.place(value)))?;
        }
        if values.is_empty() { Err(self.not_a_tile(value)) } else { Ok(things) }
    }

    fn not_a_tile(&self, value: &Value) -> Error {
        self.source.fault(value, "expected a tile").with_help(forms())
    }

    fn add_thing(&mut self, value: &'v Value<'a>, things: &mut Vec<Thing>) -> Result<(), Error> {
        self.source.answered(value, forms)?;
        match value.get_ref() {
            DeValue::Table(table) => self.add_table(value, table, things),
            DeValue::String(word) => {
                let syntax = syntaxes().find(|it| it.word == word && it.is_bare);
                let message = || format!("{} is not a kind of tile", quoted(word));
                let fault = || self.source.fault(value, message()).with_help(forms());
                things.push(Thing::new(syntax.ok_or_else(fault)?.word));
                Ok(())
            }
            _ => Err(self.not_a_tile(value)),
        }
    }

    fn add_table(
        &mut self,
        value: &Value,
        table: &'v DeTable<'a>,
        things: &mut Vec<Thing>,
    ) -> Result<(), Error> {
        let (source, mut syntax, mut exit, mut rest) = (self.source, None, None, Vec::new());
        for (key, field) in in_order(table) {
            let name: &str = key.get_ref();
            let is_flag = |it: &Syntax| it.fields.is_empty() || field.get_ref().is_bool();
            let by_word = syntaxes().find(|it| it.is_bare && it.word == name && is_flag(it));
            let by_field = syntaxes().find(|it| it.fields.iter().any(|field| field.0 == name));
            let named = match by_word {
                Some(_) if !source.flag(field)? => continue,
                Some(Syntax { word: "exit", .. }) => {
                    exit = Some(key);
                    continue;
                }
                Some(_) => by_word,
                None => {
                    rest.push((key, field));
                    by_field
                }
            };
            if syntax.zip(named).is_some_and(|(one, other): (&Syntax, _)| one.word != other.word) {
                return Err(source.fault(key, "a tile can be only one thing").with_help(STACKING));
            }
            syntax = syntax.or(named);
        }
        let word = match (syntax, exit) {
            (Some(Syntax { word, .. }), Some(exit)) if *word != "door" => {
                return Err(source
                    .fault(exit, "only a door can also be an exit")
                    .with_help(STACKING));
            }
            (Some(syntax), _) => syntax.word,
            (None, Some(_)) => "exit",
            (None, None) if rest.is_empty() => return Err(self.not_a_tile(value)),
            (None, None) => "floor",
        };
        let mut thing = Thing::new(word);
        for (key, field) in rest {
            let (name, form) = self.field_of(&definition(word).syntax, key)?;
            thing.fields.push((name, self.value(field, form)?));
            if thing.number("count") > Some(MOST_KEYS_AT_ONCE) {
                return Err(source
                    .fault(field, format!("this is past the limit of {MOST_KEYS_AT_ONCE} keys")));
            }
        }
        if let Some(exit) = exit.filter(|_| !thing.sides().is_empty()) {
            let help = "the exit would be open from the other sides; list the two as things if that is meant";
            return Err(source.fault(exit, "a door on an edge cannot be an exit").with_help(help));
        }
        // What is as good as absent would only keep the cell from the fast engines.
        thing.fields.retain(|field| {
            !matches!(
                field,
                ("crates", maze::Value::Flag(true)) | ("cost" | "count", maze::Value::Number(1))
            ) && *field != ("once", maze::Value::Flag(false))
        });
        match thing.get(word) {
            // A variable may stand for a list.
            Some(maze::Value::Names(names)) => things.extend(names.iter().map(|name| {
                let mut one = thing.clone();
                let fields = one.fields.iter_mut().filter(|field| field.0 == word);
                fields.for_each(|field| field.1 = maze::Value::Names(vec![name.clone()]));
                one
            })),
            _ => things.push(thing),
        }
        things.extend(exit.filter(|_| word == "door").map(|_| Thing::new("exit")));
        Ok(())
    }

    fn field_of(&self, syntax: &Syntax, key: &Key) -> Result<(&'static str, Form), Error> {
        let name: &str = key.get_ref();
        let mut fields =
            syntax.fields.iter().chain(syntax.options).chain(&[("crates", Form::Flag)]);
        fields.find(|field| field.0 == name).copied().ok_or_else(|| {
            let owners = syntaxes().filter(|it| it.options.iter().any(|option| option.0 == name));
            let owners: Vec<_> = owners.map(|owner| owner.word).collect();
            let help = match name {
                "consumable" | "wide_doors" | "fixed" => {
                    "it belongs under `[keys.NAME]`".to_owned()
                }
                _ if owners.is_empty() => forms(),
                _ => format!("it belongs in the table of: {}", owners.join(", ")),
            };
            self.source.unknown_setting(key, &help)
        })
    }

    fn value(&mut self, value: &'v Value<'a>, form: Form) -> Result<maze::Value, Error> {
        let source = self.source;
        Ok(match (form, value.get_ref()) {
            (Form::Flag, _) => maze::Value::Flag(source.flag(value)?),
            (Form::Names, DeValue::Array(names)) => {
                let names: Result<Vec<_>, _> =
                    names.iter().map(|name| self.texts(name, None)).collect();
                maze::Value::Names(names?.concat())
            }
            (Form::Name | Form::Names, _) => maze::Value::Names(self.texts(value, None)?),
            (Form::Condition, _) => maze::Value::Condition(self.condition(value)?),
            (Form::Number, value_ref) => {
                let number = match value_ref {
                    DeValue::String(text) if text.contains('$') => {
                        self.texts(value, Some("1"))?.join(",").parse().ok()
                    }
                    _ => integer(value),
                };
                let number = number.filter(|&number| number > 0);
                maze::Value::Number(
                    number.ok_or_else(|| source.fault(value, "expected a whole number from 1"))?,
                )
            }
            (Form::Direction, _) => {
                let name = self.texts(value, Some("up"))?.join(",");
                maze::Value::Direction(self.direction(&name, value)?)
            }
            (Form::Sides, _) => {
                let mut sides = Vec::new();
                for value in items(value) {
                    for name in self.texts(value, Some("up"))? {
                        sides.push(self.direction(&name, value)?);
                    }
                }
                if sides.is_empty() {
                    return Err(source.fault(value, "expected at least one side"));
                }
                maze::Value::Sides(
                    Direction::ALL.into_iter().filter(|it| sides.contains(it)).collect(),
                )
            }
            (Form::Choice(words), _) => {
                let name = self.texts(value, words.first().copied())?.join(",");
                let choices: Vec<String> = words.iter().map(|word| quoted(word)).collect();
                let fault = || source.fault(value, format!("expected {}", choices.join(" or ")));
                maze::Value::Choice(words.iter().find(|&&word| word == name).ok_or_else(fault)?)
            }
        })
    }

    fn direction(&self, name: &str, value: &Value) -> Result<Direction, Error> {
        Direction::ALL.into_iter().find(|way| way.name() == name).ok_or_else(|| {
            self.source
                .fault(value, format!("unknown direction {}", quoted(name)))
                .with_help("the directions are \"up\", \"down\", \"left\" and \"right\"")
        })
    }

    pub fn condition(&mut self, value: &'v Value<'a>) -> Result<Condition, Error> {
        let text = value.get_ref().as_str();
        let text =
            text.ok_or_else(|| self.source.fault(value, "expected a condition in quotes"))?;
        let mut condition = match self.fill.filter(|_| text.contains('$')) {
            Some(fill) => variable_condition(text, fill)
                .map_err(|error| error.with_place(self.source.place(value)))?,
            None => self.parse(text, value)?,
        };
        if !self.named.is_empty() {
            let before = condition.0.size();
            let added = condition.names().filter_map(|name| self.named.get(&**name));
            let added: usize = added.take(MOST_TESTS[0]).map(Formula::size).sum();
            self.tests_added += added;
            if before + added > MOST_TESTS[0] || self.tests_added > MOST_TESTS[1] {
                let message = format!(
                    "with its names written out, this is past the limit of {} tests, or {} in all",
                    MOST_TESTS[0], MOST_TESTS[1]
                );
                return Err(self.source.fault(value, message));
            }
            self.write_out(&mut condition.0, value)?;
        }
        self.conditions.push((condition.clone(), value));
        Ok(condition)
    }

    fn parse(&self, text: &str, value: &Value) -> Result<Condition, Error> {
        Condition::parse(text)
            .map_err(|(error, offset)| error.with_place(self.source.place_in(value, offset)))
    }

    fn write_out(&self, formula: &mut Formula<String>, value: &Value) -> Result<(), Error> {
        match formula {
            Formula::Not(inner) => self.write_out(inner, value)?,
            Formula::And(parts) | Formula::Or(parts) => {
                parts.iter_mut().try_for_each(|it| self.write_out(it, value))?
            }
            Formula::Test(test) => {
                match (test.name().and_then(|name| self.named.get_key_value(&**name)), &*test) {
                    (Some((_, named)), Test::AtLeast(_, 1)) => *formula = named.clone(),
                    (Some((name, _)), _) => {
                        return Err(self.source.fault(
                            value,
                            format!("{} is a condition, and has no count", quoted(name)),
                        ));
                    }
                    (None, _) => {}
                }
            }
        }
        Ok(())
    }

    /// Reads a file's `conditions`, which later ones can use by name.
    pub fn name_conditions(&mut self, root: &'v DeTable<'a>) -> Result<(), Error> {
        let Some(table) = root.get("conditions") else { return Ok(()) };
        let table = self.source.table(table)?;
        in_order(table)
            .into_iter()
            .try_for_each(|(name, _)| self.name_condition(name.get_ref(), table, &mut Vec::new()))
    }

    /// `chain` has the names that wait for this one.
    fn name_condition(
        &mut self,
        name: &str,
        table: &'v DeTable<'a>,
        chain: &mut Vec<String>,
    ) -> Result<(), Error> {
        let Some((key, value)) =
            table.get_key_value(name).filter(|_| !self.named.contains_key(name))
        else {
            return Ok(());
        };
        chain.push(name.to_owned());
        let written = self.parse(self.source.name(value)?, value)?;
        for other in written.names().filter(|other| table.contains_key(other.as_str())) {
            if chain.contains(other) {
                return Err(self.source.fault(
                    value,
                    format!("these names make a circle: {}, {other}", chain.join(", ")),
                ));
            } else if chain.len() == LONGEST_CHAIN_OF_NAMES {
                return Err(self.source.fault(
                    value,
                    format!("names are nested past the limit of {LONGEST_CHAIN_OF_NAMES} deep"),
                ));
            }
            self.name_condition(other, table, chain)?;
        }
        chain.pop();
        let condition = self.condition(value)?;
        if condition.0.depth() > 8 * LONGEST_CHAIN_OF_NAMES {
            return Err(self
                .source
                .fault(value, "with its names written out, this is nested past the limit"));
        }
        self.named.insert(key.get_ref(), condition.0);
        Ok(())
    }

    /// Whether some condition so far has this name.
    pub fn names(&self, name: &str) -> bool {
        self.conditions.iter().flat_map(|it| it.0.names()).any(|other| other == name)
    }

    /// The first name that no tile supplies, or that is of two sorts.
    pub fn first_fault(&self, vocabulary: &Vocabulary) -> Option<(&str, Error)> {
        if let Some(name) = self.named.keys().find(|name| !vocabulary.sorts(name).is_empty()) {
            let error = Error::new(format!(
                "{} is both a condition and {}",
                quoted(name),
                vocabulary.sorts(name)[0]
            ));
            return Some((
                name,
                error.with_place(crate::Place::in_text(
                    self.source.0,
                    self.source.0.find(name).unwrap_or(0),
                )),
            ));
        }
        self.conditions.iter().find_map(|(condition, value)| {
            let (name, error) = vocabulary.fault_in(condition, true)?;
            let offset = offset_of_name(value.get_ref().as_str().unwrap_or_default(), name);
            Some((name, error.with_place(self.source.place_in(value, offset))))
        })
    }
}

/// Refuses things that cannot share a cell, and a thing that names one name twice.
pub(in crate::read) fn check_stack(things: &[Thing]) -> Result<(), Error> {
    let syntax = |thing: &Thing| &definition(thing.word).syntax;
    let only_one = |thing: &Thing| syntax(thing).at_most_one.filter(|_| thing.sides().is_empty());
    for (index, thing) in things.iter().enumerate() {
        if let Some(noun) = only_one(thing)
            && things[..index].iter().any(|other| only_one(other) == Some(noun))
        {
            return Err(Error::new(format!("a cell can have only one {noun}")));
        }
        let mut names: Vec<&str> = names_in(thing).map(|name| name.0).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::new(format!("this {} names {} twice", thing.word, quoted(pair[0]))));
        }
    }
    Ok(())
}

const STACKING: &str =
    "things that share a cell go in a list, as in [\"crate\", { plate = \"p\" }]";

fn syntaxes() -> impl Iterator<Item = &'static Syntax> + Clone {
    RULES.iter().map(|rule| &rule.syntax)
}

fn forms() -> String {
    let words = syntaxes().filter(|it| it.is_bare).map(|it| format!("\"{}\"", it.word));
    let fields = syntaxes().flat_map(|it| it.fields).map(|field| field.0);
    let [words, fields] =
        [words.collect::<Vec<_>>().join(", "), fields.collect::<Vec<_>>().join(", ")];
    format!(
        "a tile is one of {words}; a table such as {{ key = \"NAME\" }} with one of {fields}; or a list of those"
    )
}
