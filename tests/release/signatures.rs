//! Every public item's type, traits and spelling. Most of this is checked by compiling.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::time::Duration;

use keymaze::*;

macro_rules! implement {
    ([$($bounds:tt)+]: $types:tt) => {{
        fn bounded<T: $($bounds)+>() {}
        implement!(@each bounded $types);
    }};
    (@each $bounded:ident [$($type:ty),+]) => { $($bounded::<$type>();)+ };
}

trait Plain: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Plain for T {}

const _: fn() = || {
    implement!([Plain]: [Level, Limits, Maze, Reader, Reading]);
    implement!([Plain + Eq]: [Answer<u64>, Answer<Route>, Error, Finding, Legend, Replay, Report]);
    implement!([Plain + Eq]: [Rules, Unknown, Warning]);
    implement!([Plain + Eq + Hash + Display + FromIterator<Move>]: [Route]);
    implement!([Plain + Eq + Hash + Copy]: [Direction, Family, FindingCode, Goal, Limit, Move]);
    implement!([Plain + Eq + Hash + Copy]: [Place, Puzzle, ReplayVerdict, Severity, Tile, Verdict]);
    implement!([Default]: [Family, Legend, Limits, Reader, Route, Rules]);
    implement!([FromStr<Err = Error>]: [Family, FindingCode, Goal, Legend, Level, Maze, Puzzle]);
    implement!([FromStr<Err = Error>]: [Route]);
    implement!([From<Maze>]: [Level]);
    implement!([From<Limit>]: [Unknown]);
    implement!([std::error::Error]: [Error]);
};

type Fallible<T> = Result<T, Error>;

const _: fn(&Level, &Limits) -> Answer<Route> = solve;
const _: fn(&Level, &Limits) -> Answer<u64> = fewest_steps;
const _: fn(&Level, &Limits) -> Report = check;
const _: fn(&Level, &Route) -> Replay = verify;
const _: fn(Family, [usize; 2], usize, u64) -> Fallible<String> = generate;
const _: fn(&[u8]) -> Cow<'_, str> = decode;
const _: fn(Position) -> [usize; 2] = |position| position;
const _: &[Family] = Family::ALL;

const _: fn(Answer<Route>) -> Option<Route> = Answer::solved;
const _: fn(Answer<Route>) -> Answer<Route> = |answer| {
    let only_once = Route::default();
    answer.map(|route| route.steps()).map(move |_: u64| only_once)
};

const _: fn(&Error) -> &str = Error::message;
const _: fn(&Error) -> Option<&str> = Error::help;
const _: fn(&Error) -> Option<Place> = Error::place;
const _: fn(&Error) -> Option<Position> = Error::position;

const _: fn() -> Legend = Legend::arrows;

const _: fn(Maze, &Rules) -> Fallible<Level> = Level::new;
const _: fn(&Level) -> &Maze = Level::maze;
const _: fn(&Level) -> Goal = Level::goal;
const _: fn(&Level) -> Vec<String> = Level::warnings;

const _: fn() -> Limits = Limits::new;
const _: fn(Limits, u64) -> Limits = Limits::max_memory;
const _: fn(Limits, Duration) -> Limits = Limits::timeout;
const _: fn(&Limits) = Limits::cancel;

const _: fn(usize, usize, Vec<Tile<'static>>) -> Fallible<Maze> = Maze::from_tiles;
const _: fn(&Maze) -> usize = Maze::rows;
const _: fn(&Maze) -> usize = Maze::columns;
const _: fn(&Maze, Position) -> Option<Tile<'_>> = Maze::tile;

const _: fn(usize, Direction) -> Move = Move::new;
const _: fn(Puzzle, u64) -> u64 = Puzzle::answer;

const _: usize = Reader::MAX_BYTES;
const _: fn() -> Reader = Reader::new;
const _: fn(Reader, Rules) -> Reader = Reader::rules;
const _: fn(Reader, Legend) -> Reader = Reader::legend;
const _: fn(Reader, Puzzle) -> Reader = Reader::puzzle;
const _: fn(&Reader, &[u8]) -> Fallible<Reading> = Reader::read;
const _: fn(&Reader, &[u8]) -> Fallible<bool> = Reader::is_complete;
const _: fn(&Reader, usize, usize, Vec<u64>) -> Fallible<Level> = Reader::read_integers;
const _: fn(&Reader, usize, usize, [i128; 1]) -> Fallible<Level> = Reader::read_integers;

const _: fn(&Reading) -> &Level = Reading::level;
const _: fn(Reading) -> Level = Reading::into_level;
const _: fn(&Reading) -> &[Warning] = Reading::warnings;
const _: fn(&Reading, Position) -> Option<Place> = Reading::place;

const _: fn(&Route) -> u64 = Route::steps;
const _: fn(&Route, &Level) -> Vec<Position> = Route::cells_in;
const _: fn(&Route) = |route| {
    fn yields<T>(_: impl Iterator<Item = T> + Send + Sync) {}
    let _: usize = route.moves().len();
    yields::<Move>(route.moves());
};

const _: fn() -> Rules = Rules::new;
const _: fn(Rules, Goal) -> Rules = Rules::goal;
const _: fn(Rules, u64) -> Rules = Rules::breaks;
const _: fn(Rules, bool) -> Rules = Rules::split_start;
const _: fn(Rules) -> Rules = Rules::all_consumable;
const _: [fn(Rules, Vec<String>) -> Rules; 3] = [Rules::consumable, Rules::wide_doors, Rules::hold];
const _: [fn(Rules, [char; 1]) -> Rules; 3] = [Rules::consumable, Rules::wide_doors, Rules::hold];

macro_rules! fields {
    ($($type:ident { $($field:ident: $field_type:ty),+ })+) => {
        $($(const _: fn($type) -> $field_type = |value| value.$field;)+)+
    };
}

fields! {
    Finding {
        code: FindingCode, severity: Severity, message: String, cells: Vec<Position>,
        kinds: Vec<String>
    }
    Move { walker: usize, direction: Direction }
    Place { line: usize, column: usize }
    Replay {
        verdict: ReplayVerdict, steps: u64, message: Option<String>, position: Position,
        cells: Vec<Position>
    }
    Report {
        verdict: Verdict, route: Option<Route>, soft_lock: Option<Route>,
        required_keys: Option<Vec<String>>, key_order: Vec<Vec<String>>, findings: Vec<Finding>,
        limit: Option<Limit>
    }
    Unknown { limit: Limit, proved_winnable: bool, lower_bound: u64, best_route: Option<Route> }
    Warning { message: String, place: Place }
}

// These two enums may be matched without a wildcard, so they can never gain a variant.
const _: fn(Answer<u64>, Direction) = |answer, direction| {
    match answer {
        Answer::Solved(0..) | Answer::Unsolvable | Answer::Unknown(Unknown { .. }) => {}
    }
    match direction {
        Direction::Up | Direction::Down | Direction::Left | Direction::Right => {}
    }
};

#[cfg(feature = "draw")]
const _: fn() = || {
    implement!([Plain]: [Picture]);
    implement!([Plain + Eq]: [Subject]);
    implement!([Plain + Eq + Hash + Copy + FromStr<Err = Error>]: [Format]);
    let _: fn(&Level, &Subject, &Limits) -> Fallible<Picture> = draw;
    let _: fn(Picture, &str) -> Picture = Picture::title;
    let _: fn(Picture, bool) -> Picture = Picture::layers;
    let _: fn(Picture, usize) -> Picture = Picture::text_width;
    let _: fn(&Picture) -> Option<Limit> = Picture::limit;
    let _: fn(&Picture, Format) -> Fallible<Vec<u8>> = Picture::render;
};

/// `as` shows a variant's place in its enum, so new variants go last.
macro_rules! assert_spelt {
    ($type:ident: $($variant:ident)+, $names:literal $(, $parse:ident)?) => {{
        let variants = [$($type::$variant),+];
        assert_eq!(variants.map(|variant| variant.to_string()).join(" "), $names);
        for (index, variant) in variants.into_iter().enumerate() {
            assert_eq!(variant as usize, index, "{variant}");
            $(assert_eq!(variant.to_string().$parse(), Ok(variant));)?
        }
    }};
}

#[test]
fn variants_keep_their_spelling_and_order() {
    assert_spelt!(Goal: Exit Keys KeysAndExit, "exit keys keys-and-exit", parse);
    assert_spelt!(Limit: Memory Time Cancelled Effort, "memory time cancelled effort");
    assert_spelt!(Puzzle: Boj2206 Boj14442 Leetcode1293, "boj-2206 boj-14442 leetcode-1293", parse);
    assert_spelt!(ReplayVerdict: Ok IllegalMove GoalNotMet, "ok illegal-move goal-not-met");
    assert_spelt!(Severity: Error Warning, "error warning");
    assert_spelt!(Verdict: Ok Unsolvable SoftLock Unknown, "ok unsolvable soft-lock unknown");
    assert_spelt!(
        Family: Dungeon Hall Maze Braid Rooms Confetti Sealed Vault,
        "dungeon hall maze braid rooms confetti sealed vault", parse
    );
    assert_spelt!(
        FindingCode: NoExit ExitWalledOff KeyMissing KeyWalledOff KeyBehindOwnDoor KeyCycle
            TooFewKeys TooFewBreaks NoWayBack CauseUnknown SoftLock DoorBypassed KeyUnused,
        "no-exit exit-walled-off key-missing key-walled-off key-behind-own-door key-cycle \
         too-few-keys too-few-breaks no-way-back cause-unknown soft-lock door-bypassed key-unused",
        parse
    );
    #[cfg(feature = "draw")]
    assert_spelt!(Format: Text Ansi Svg Png Html, "txt ansi svg png html", parse);

    let directions = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
    assert_eq!(directions.map(|direction| direction as u8), [0, 1, 2, 3]);
    assert!(Family::ALL.iter().map(|&family| family as u8).take(8).eq(0..8));
    assert_eq!(Family::default(), Family::Dungeon);
}
