//! Making a gate depend on a lever, a plate or a key.

use super::{Canvas, Stroke, meaning};
use crate::game::rules::definition;
use crate::maze::{Thing, Value};
use crate::{Error, Position};

/// As they are painted. Until one is wired, every lever works every gate.
pub(super) const LEVER: &str = "{ toggle = \"lever\" }";
pub(super) const GATE: &str = "{ gate = \"lever\" }";
const UNWIRED: [&str; 2] = ["lever", "plate"];

impl Canvas<'_> {
    /// The strokes that join two cells, in either order. A gate needs all that is wired to it, and
    /// the same wire a second time turns it round.
    pub fn wire(&self, mut cells: [Position; 2]) -> Result<[Stroke; 2], Error> {
        cells.sort_by_key(|&cell| self.things(cell).iter().any(|thing| thing.word == "gate"));
        let [mut sources, mut gates] = cells.map(|cell| self.things(cell));
        let source = sources.iter_mut().find(|it| matches!(it.word, "switch" | "plate" | "key"));
        let gate = gates.iter_mut().find(|thing| thing.word == "gate");
        let (Some(source), Some(gate)) = (source, gate) else {
            return Err(Error::new("a wire joins a lever, a plate or a key to a gate"));
        };
        let name = self.name_for_wires(source);
        let old = gate.condition().expect("a gate has one");
        let has_name = old.0.tests().iter().any(|test| test.0.name() == Some(&name));
        let condition = match old.to_string() {
            old if old == name => format!("not {name}"),
            old if old == UNWIRED[0] || has_name => name,
            old => format!("({old}) and {name}"),
        };
        gate.fields.retain(|field| field.0 != "gate");
        gate.fields.insert(0, ("gate", Value::Condition(condition.parse()?)));
        Ok([(cells[0], meaning(&sources)), (cells[1], meaning(&gates))])
    }

    /// Gives a lever or a plate a name of its own, unless it has one.
    fn name_for_wires(&self, source: &mut Thing) -> String {
        let names = definition(source.word).syntax.names_in(source);
        let old = names.last().map_or("", |name| name.0).to_owned();
        if source.word == "key" || !UNWIRED.contains(&&*old) {
            return old;
        }
        let is_free = |name: &String| self.legend.own_names().all(|own| own.0 != name);
        let new =
            (1..).map(|number| format!("{old}{number}")).find(is_free).expect("it is endless");
        for (_, value) in &mut source.fields {
            if let Value::Names(names) = value {
                names
                    .iter_mut()
                    .filter(|name| **name == old)
                    .for_each(|name| name.clone_from(&new));
            }
        }
        new
    }
}
