//! Repairs in words, as records, and as a level's new text.

use serde::Serialize;

use super::records::OriginRecord;
use crate::base::error::quoted;
use crate::base::{Budget, count};
use crate::fix::{Editable, fix_within};
use crate::{Error, Fix, Limits, Origin, Position, Reader, Reading, Repairs};

/// [`fix`](crate::fix), which calls `tick` for each edited level that it judges.
#[expect(private_bounds, reason = "it takes a `Level` or a `RoomGraph`")]
pub fn with_progress<L: Editable>(
    level: &L,
    limits: &Limits,
    mut tick: impl FnMut(),
) -> Repairs<L> {
    fix_within(level, &mut tick, &mut Budget::new(limits))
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

/// One sentence. It names a cell by its object in a map, by line and column in a text, and else by
/// its position.
pub fn message(fix: &Fix, reading: Option<&Reading>) -> String {
    let place =
        |cell: Position| match reading.map(|reading| (reading.origin(cell), reading.place(cell))) {
            Some((Some(origin), _)) => in_brief(&origin),
            Some((_, Some(place))) => format!("{}:{}", place.line, place.column),
            _ => format!("{cell:?}"),
        };
    sentence(fix, fix.edits.iter().map(|edit| edit.spell(&place)).collect())
}

pub(super) fn sentence<L>(fix: &Fix<L>, edits: Vec<String>) -> String {
    let won = fix
        .steps
        .map_or("it can be won".to_owned(), |steps| format!("won in {}", count(steps, "step")));
    let list = |kinds: &[String]| {
        let names: Vec<String> = kinds.iter().map(|kind| format!("\"{kind}\"")).collect();
        format!(", and {} {}", names.join(", "), if kinds.len() == 1 { "is" } else { "are" })
    };
    let keys = match (&fix.freed_keys[..], fix.required_keys.as_deref()) {
        ([], Some(required @ [_, ..])) => format!("{} still required", list(required)),
        ([], _) => String::new(),
        (freed, _) => format!("{} no longer required", list(freed)),
    };
    format!("{}; {won}{keys}", edits.join(", then "))
}

/// `cell [1, 3] of level "Hall" ("pantry")`. A finding's label has the layer and the id.
fn in_brief(origin: &Origin) -> String {
    let level = origin.level.as_deref().map(|level| format!(" of level {}", quoted(level)));
    let floor = level.or(origin.floor.map(|floor| format!(" of floor {floor}")));
    let name = origin.name.as_deref().map(|name| format!(" ({})", quoted(name)));
    let cell = origin.cell.map(|cell| format!("cell {cell:?}"));
    [cell, floor, name].into_iter().flatten().collect()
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
}

#[derive(Serialize)]
struct EditRecord<'a> {
    action: String,
    cells: &'a [Position],
    kind: Option<&'a str>,
    /// One for each cell, in a map or a joined level.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    origins: Vec<OriginRecord>,
}

impl<'a> FixRecord<'a> {
    pub fn new(repairs: &'a Repairs, reading: Option<&Reading>) -> Self {
        let origin = |&cell: &Position| reading?.origin(cell).as_ref().map(Into::into);
        let edit = |edit: &'a crate::Edit| EditRecord {
            action: edit.action.to_string(),
            cells: &edit.cells,
            kind: edit.kind.as_deref(),
            origins: edit.cells.iter().filter_map(origin).collect(),
        };
        let repair = |fix: &'a Fix| Repair {
            message: message(fix, reading),
            steps: fix.steps,
            edits: fix.edits.iter().map(edit).collect(),
            required_keys: fix.required_keys.as_deref(),
            is_smallest: fix.is_smallest,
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
