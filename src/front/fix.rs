//! Repairs in words, as records, and as a level's new text.

use serde::Serialize;

use super::records::{OriginRecord, Places};
use crate::base::error::quoted;
use crate::base::{Budget, count};
use crate::fix::{Editable, fix_within};
use crate::{Edit, EditAction, Error, Fix, Limits, Position, Reader, Reading, Repairs, RoomGraph};

/// [`fix_with`](crate::fix_with), which calls `tick` for each edited level that it judges.
#[expect(private_bounds, reason = "it takes a `Level` or a `RoomGraph`")]
pub fn with_progress<L: Editable>(
    level: &L,
    actions: &[EditAction],
    limits: &Limits,
    mut tick: impl FnMut(),
) -> Repairs<L> {
    fix_within(level, actions, &mut tick, &mut Budget::new(limits))
}

/// The most edits of which every repair was tried.
pub fn tried_up_to<L>(repairs: &Repairs<L>) -> usize {
    repairs.tried_up_to
}

/// A text level's bytes with a repair made.
pub fn rewritten(
    reader: &Reader,
    bytes: &[u8],
    reading: &Reading,
    fix: &Fix,
) -> Result<Vec<u8>, Error> {
    let cells: Vec<Position> = fix.edits.iter().flat_map(|edit| edit.cells.clone()).collect();
    reader.rewrite(bytes, reading, fix.level.maze(), &cells)
}

/// A cell by its object in a map, by line and column in a text, and else by its position.
pub(super) fn cell_name(cell: Position, reading: Option<&Reading>) -> String {
    match reading.map(|reading| (reading.origin(cell), reading.place(cell))) {
        Some((Some(origin), _)) => origin.to_string(),
        Some((_, Some(place))) => format!("{}:{}", place.line, place.column),
        _ => format!("{cell:?}"),
    }
}

/// One sentence.
pub fn message(fix: &Fix, reading: Option<&Reading>) -> String {
    let message = sentence(fix, |edit| edit.spell(&|cell| cell_name(cell, reading)));
    reading.map(|reading| super::with_makers_names(&message, reading)).unwrap_or(message)
}

pub fn graph_message(fix: &Fix<RoomGraph>) -> String {
    sentence(fix, |edit| edit.spell_in(&fix.level))
}

fn sentence<L>(fix: &Fix<L>, spell: impl Fn(&Edit) -> String) -> String {
    let won = fix
        .steps
        .map_or("it can be won".to_owned(), |steps| format!("won in {}", count(steps, "step")));
    let list = |names: Vec<String>| {
        format!("{} {}", names.join(", "), if names.len() == 1 { "is" } else { "are" })
    };
    let each = |noun: &str, names: &[String]| {
        Vec::from_iter(names.iter().map(|name| format!("{noun}{}", quoted(name))))
    };
    let pointless =
        [each("key ", &fix.pointless_keys), each("switch ", &fix.pointless_switches)].concat();
    let keys = match fix.required_keys.as_deref().unwrap_or_default() {
        _ if !pointless.is_empty() => format!(", but {} then pointless", list(pointless)),
        _ if !fix.freed_keys.is_empty() => {
            format!(", and {} no longer required", list(each("", &fix.freed_keys)))
        }
        [] => String::new(),
        required => format!(", and {} still required", list(each("", required))),
    };
    format!("{}; {won}{keys}", Vec::from_iter(fix.edits.iter().map(spell)).join(", then "))
}

#[derive(Default, Serialize)]
pub struct FixRecord<'a> {
    verdict: String,
    fixes: Vec<Repair<'a>>,
    limit: Option<String>,
}

#[derive(Serialize)]
struct Repair<'a> {
    message: String,
    steps: Option<u64>,
    edits: Vec<EditRecord<'a>>,
    required_keys: Option<&'a [String]>,
    is_smallest: bool,
    pointless_keys: &'a [String],
    pointless_switches: &'a [String],
}

#[derive(Serialize)]
struct EditRecord<'a> {
    action: String,
    #[serde(flatten)]
    places: Places<'a>,
    kind: Option<&'a str>,
    thing: &'a str,
    /// One for each cell, in a map or a joined level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    origins: Vec<OriginRecord>,
}

impl<'a> FixRecord<'a> {
    pub fn new(repairs: &'a Repairs, reading: Option<&Reading>) -> Self {
        Self::with(repairs, reading, None, |fix| message(fix, reading))
    }

    pub fn of_graph(repairs: &'a Repairs<RoomGraph>, graph: &'a RoomGraph) -> Self {
        Self::with(repairs, None, Some(graph), graph_message)
    }

    fn with<L>(
        repairs: &'a Repairs<L>,
        reading: Option<&Reading>,
        graph: Option<&'a RoomGraph>,
        message: impl Fn(&Fix<L>) -> String,
    ) -> Self {
        let origin = |&cell: &Position| reading?.origin(cell).as_ref().map(Into::into);
        let edit = |edit: &'a Edit| EditRecord {
            action: edit.action.to_string(),
            places: Places::new(graph, (&edit.cells, &edit.rooms, &edit.passages)),
            thing: &edit.thing,
            kind: edit.kind.as_deref(),
            origins: edit.cells.iter().filter_map(origin).collect(),
        };
        let repair = |fix: &'a Fix<L>| Repair {
            message: message(fix),
            steps: fix.steps,
            edits: fix.edits.iter().map(edit).collect(),
            required_keys: fix.required_keys.as_deref(),
            is_smallest: fix.is_smallest,
            pointless_keys: &fix.pointless_keys,
            pointless_switches: &fix.pointless_switches,
        };
        let limit = repairs.limit.map(|limit| limit.to_string());
        Self {
            verdict: repairs.verdict.to_string(),
            fixes: repairs.fixes.iter().map(repair).collect(),
            limit,
        }
    }

    pub fn error() -> Self {
        Self { verdict: super::records::ERROR.into(), ..Self::default() }
    }
}
