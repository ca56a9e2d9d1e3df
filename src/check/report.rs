//! What a check says, as data.

use std::fmt;
use std::str::FromStr;

use super::{Measures, Questions};
use crate::{Error, Limit, Position, Route};

/// What [`check`](crate::check) proved about a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<R = Route> {
    /// Whether the level can be won, and whether it can be lost.
    pub verdict: Verdict,
    /// A shortest winning route. `None` if there is none, or it is past a limit.
    pub route: Option<R>,
    /// A shortest route into a soft-lock of a winnable level; its last move is the one that
    /// loses. `None` if there is none, or it is past a limit.
    pub soft_lock: Option<R>,
    /// Where `route` is past a limit: a winning route that may not be the shortest.
    pub best_route: Option<R>,
    /// The same for `soft_lock`.
    pub best_soft_lock: Option<R>,
    /// Each kind whose doors, if shut for good, would make a winnable level unwinnable, sorted.
    /// `None` if that is past a limit.
    pub required_keys: Option<Vec<String>>,
    /// Each pair of kinds of which either will do: neither is required, but the level cannot be won
    /// with both shut.
    pub either_keys: Vec<[String; 2]>,
    /// The kinds of a winnable level in the order in which they come into reach. A stage lists,
    /// sorted, the new kinds that the start leads to once every door of the earlier stages' kinds
    /// is open. Kinds held at the start are in no stage.
    pub key_order: Vec<Vec<String>>,
    /// The errors, then the warnings, then the notes. A level that fails has at least one error.
    pub findings: Vec<Finding>,
    /// The limit that left the verdict, or else another part of the report, unknown.
    pub limit: Option<Limit>,
    /// Some play is proved to win. That can be known while the verdict is not.
    pub proved_winnable: bool,
    /// Some play is proved to reach a state that cannot be won, be it the start. Likewise.
    pub proved_losable: bool,
    /// If [asked for](Questions::measures).
    pub measures: Option<Measures>,
    /// If [asked for](Questions::all_traps), and within the limits: a shortest route into each trap,
    /// the nearest first, in the order of their findings. A trap is a passage that can lose, or some
    /// cells that are alike and side by side on which a losing move can end.
    pub traps: Option<Vec<R>>,
    /// [Likewise](Questions::at_cell): each least set of kinds that a player can hold as a move first
    /// gets to the place. There is none if no play gets there.
    pub least_held: Option<Vec<Vec<String>>>,
    /// [Likewise](Questions::within): whether it can be won within so many steps.
    pub wins_within: Option<bool>,
    pub(crate) asked: Questions,
    /// The limit that cut the explanation of a soft-lock short.
    pub(crate) loss_limit: Option<Limit>,
}

impl<R> Report<R> {
    /// Whether a kind is known to be needed neither alone nor as one of two.
    pub(crate) fn is_bypassed(&self, kind: &str) -> bool {
        let lacks = |kinds: &[String]| kinds.iter().all(|other| other != kind);
        self.required_keys.as_deref().is_some_and(lacks) && lacks(self.either_keys.as_flattened())
    }

    /// The route into the trap that one of its findings is about.
    #[doc(hidden)]
    pub fn route_into(&self, finding: &Finding) -> Option<&R> {
        let mut traps = self.findings.iter().filter(|it| it.code == FindingCode::SoftLock);
        let number = traps.position(|it| std::ptr::eq(it, finding))?;
        let nearest = self.soft_lock.as_ref().or(self.best_soft_lock.as_ref());
        self.traps.as_ref().map_or(nearest, |traps| traps.get(number))
    }

    /// With nothing proved.
    pub(crate) fn new() -> Self {
        Self {
            verdict: Verdict::Unknown,
            route: None,
            soft_lock: None,
            best_route: None,
            best_soft_lock: None,
            required_keys: None,
            either_keys: Vec::new(),
            key_order: Vec::new(),
            findings: Vec::new(),
            limit: None,
            proved_winnable: false,
            proved_losable: false,
            measures: None,
            traps: None,
            least_held: None,
            wins_within: None,
            asked: Questions::new(),
            loss_limit: None,
        }
    }
}

/// Whether a level can be won, and whether it can be lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It can be won, whatever the player has done so far.
    Ok,
    /// It cannot be won.
    Unsolvable,
    /// It can be won, and also lost for good.
    SoftLock,
    /// A limit was reached before any of the others was proved.
    Unknown,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::Unsolvable => "unsolvable",
            Self::SoftLock => "soft-lock",
            Self::Unknown => "unknown",
        })
    }
}

/// One thing that is wrong with a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What sort of fault it is.
    pub code: FindingCode,
    /// Whether it breaks the level.
    pub severity: Severity,
    /// The fault in words.
    pub message: String,
    /// The cells that it is about; never empty. The first is the one to look at first: for a
    /// soft-lock, where the losing move ends.
    pub cells: Vec<Position>,
    /// In a [room graph](crate::RoomGraph), these stand in place of `cells`, by their indexes.
    pub rooms: Vec<usize>,
    /// Likewise.
    pub passages: Vec<usize>,
    /// The kinds of key that it is about, sorted.
    pub kinds: Vec<String>,
}

impl Finding {
    /// One about a single cell and no kind of key.
    pub(crate) fn on(cell: Position, code: FindingCode, message: String) -> Self {
        Self { cells: vec![cell], ..Self::new(code, message) }
    }

    pub(crate) fn new(code: FindingCode, message: String) -> Self {
        let (cells, rooms, passages, kinds) = Default::default();
        Self { code, severity: code.severity(), message, cells, rooms, passages, kinds }
    }
}

/// Whether a finding breaks the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The level cannot be won, or can be lost.
    Error,
    /// The level works, but probably not as it was meant to.
    Warning,
    /// Worth knowing, and perhaps meant.
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

/// Makes the enum, and a table of each code with its spelling and its meaning.
macro_rules! finding_codes {
    ($($code:ident $spelling:literal $meaning:literal)*) => {
        /// The sorts of finding. As text they are spelt like `key-behind-own-door`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FindingCode {
            $(#[doc = $meaning] $code,)*
        }

        const CODES: &[(FindingCode, &str, &str)] = &[$((FindingCode::$code, $spelling, $meaning),)*];
    };
}

finding_codes! {
    NoExit "no-exit" "The goal needs an exit, and there is none."
    ExitWalledOff "exit-walled-off" "No exit is in reach even with every door open."
    KeyMissing "key-missing" "A door in the way has no key anywhere."
    KeyWalledOff "key-walled-off" "A needed key is out of reach even with every door open."
    KeyBehindOwnDoor "key-behind-own-door" "A needed key lies behind a door of its own kind."
    KeyCycle "key-cycle" "Needed keys lie behind each other's doors."
    TooFewKeys "too-few-keys" "Consumable keys run out on every way."
    TooFewBreaks "too-few-breaks" "Breaks run out on every way."
    NoWayBack "no-way-back"
        "All that is needed is in reach, but one-way tiles or portals keep any one play from it."
    CauseUnknown "cause-unknown"
        "The level cannot be won, and a limit was reached before the cause was found."
    SoftLock "soft-lock" "The level can be won, and also lost for good."
    DoorBypassed "door-bypassed"
        "A kind has keys and doors, yet is not required, not even as one of two."
    KeyUnused "key-unused" "A key opens no door, and the goal does not ask for it."
    GateNeverOpens "gate-never-opens" "A gate in the way, or the `win` condition, holds in no play."
    NoWayThrough "no-way-through" "Something such as a crate, a pit, a teleport or gravity lets no play by."
    Unmodelled "unmodelled"
        "Some play meets a tile that stands for something which the rules do not cover."
    KeyUnreachable "key-unreachable" "No play takes this key tile."
    InsideWall "inside-wall" "A door, gate, exit, switch or teleport of a map lies inside a wall."
    NameUnmatched "name-unmatched"
        "A name in the legend or an option matches nothing in any level of the run."
    SequenceBreak "sequence-break" "With tricks, a level can be won without a required kind."
    LayoutGuessed "layout-guessed" "Separators at the ends of the rows were taken for no cells."
    TooLong "too-long" "The level cannot be won within the steps that were asked for."
    FloorUnreachable "floor-unreachable" "No play reaches this floor."
}

impl FindingCode {
    /// In a sentence.
    #[doc(hidden)]
    pub fn meaning(self) -> &'static str {
        CODES[self as usize].2
    }

    pub(super) fn severity(self) -> Severity {
        match self {
            Self::DoorBypassed | Self::KeyUnused | Self::Unmodelled => Severity::Warning,
            Self::InsideWall | Self::NameUnmatched | Self::LayoutGuessed => Severity::Warning,
            Self::KeyUnreachable | Self::SequenceBreak | Self::FloorUnreachable => Severity::Note,
            _ => Severity::Error,
        }
    }
}

impl fmt::Display for FindingCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(CODES[*self as usize].1)
    }
}

impl FromStr for FindingCode {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        CODES.iter().find(|entry| entry.1 == name).map(|entry| entry.0).ok_or_else(|| {
            let codes = Vec::from_iter(CODES.iter().map(|entry| entry.1)).join(", ");
            Error::new(format!("unknown finding code {name:?}"))
                .with_help(format!("the codes are {codes}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_read_back_from_their_spelling() {
        for &(code, ..) in CODES {
            assert_eq!(code.to_string().parse(), Ok(code));
        }
        assert!("softlock".parse::<FindingCode>().is_err());
    }
}
