//! What the words in a map suggest that a piece is for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Something that matters in play, and that no rule describes.
    Unmodelled(&'static str),
    Door,
    Key,
    Switch,
    Teleport,
    /// A rule that takes a direction.
    Directed(&'static str),
    /// A meaning of one word.
    Plain(&'static str),
}

pub(super) const WALL: Role = Role::Plain("wall");
pub(super) const FLOOR: Role = Role::Plain("floor");
pub(super) const START: Role = Role::Plain("start");
pub(super) const EXIT: Role = Role::Plain("exit");

/// For each role, the words that can mean nothing else, and those that only hint at it. The likelier
/// roles come first: an `EnemySpawn` is no start.
const VOCABULARY: [(Role, &str, &str); 17] = [
    (Role::Unmodelled("enemy"), "", "enemy enemie monster mob"),
    (Role::Unmodelled("hazard"), "", "hazard deadly spike lava trap laser"),
    (Role::Switch, "", "switch button lever plate"),
    (Role::Door, "door", "gate lock locked"),
    (Role::Key, "key keycard", ""),
    (EXIT, "exit goal finish", "end win"),
    (START, "start player hero", "spawn actor"),
    (Role::Teleport, "", "teleport teleporter portal warp stair ladder entrance"),
    (Role::Plain("crate"), "", "pushable movable moveable boulder box crate"),
    (WALL, "wall collision collide collider collidable solid", "block blocked obstacle"),
    (Role::Plain("pit"), "", "pit hole"),
    (Role::Plain("ice"), "", "ice"),
    (Role::Plain("crumble"), "", "crumble crumbling"),
    (Role::Directed("conveyor"), "", "conveyor conveyer"),
    (Role::Directed("one_way"), "", "arrow oneway ledge"),
    (Role::Unmodelled("water"), "", "water"),
    (FLOOR, "floor ground", "path grass background"),
];

/// What some words hint at in a side view, before all else.
const FROM_THE_SIDE: [(Role, &str); 4] = [
    (Role::Plain("ladder"), "ladder rope vine climb climbable"),
    (Role::Plain("platform"), "platform oneway cloud"),
    (Role::Plain("deadly"), "hazard deadly spike lava kill"),
    (WALL, "floor ground dirt stone rock grass terrain platform"),
];

pub(super) fn from_the_side(text: &str) -> impl Iterator<Item = Role> {
    FROM_THE_SIDE.into_iter().filter(|line| has_word(text, line.1)).map(|line| line.0)
}

/// Words that change no meaning.
const FILLERS: &str = "is level layer tile point spawn position";

/// The words of `redKeys` or `RED_KEY_2`, in lower case and the singular.
pub(super) fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for letter in text.chars() {
        let is_break = (letter.is_uppercase() && last.is_lowercase())
            || letter.is_numeric() != last.is_numeric();
        spaced.extend(is_break.then_some(' '));
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        last = letter;
    }
    let singular = |word: &str| {
        word.strip_suffix('s').filter(|stem| !stem.ends_with('s')).unwrap_or(word).to_owned()
    };
    spaced.to_lowercase().split_whitespace().map(singular).collect()
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

pub(super) fn has_word(text: &str, among: &str) -> bool {
    words(text).iter().any(|word| is_among(word, among))
}

/// Each role that a text hints at, the likeliest first.
pub(super) fn hints(text: &str) -> impl Iterator<Item = Role> {
    let words = words(text);
    let is_hinted = move |(_, sure, hints): &(Role, &str, &str)| {
        words.iter().any(|word| is_among(word, sure) || is_among(word, hints))
    };
    VOCABULARY.into_iter().filter(is_hinted).map(|line| line.0)
}

/// The role that a text names outright, with no other word but `kind`: an `Exit`, and not a
/// `LockedExit`.
pub(super) fn named(text: &str, kind: Option<&str>) -> Option<Role> {
    let mut words = words(text);
    words.retain(|word| !is_among(word, FILLERS) && Some(&**word) != kind);
    let is_named = |line: &&(Role, &str, &str)| words.iter().all(|word| is_among(word, line.1));
    VOCABULARY.iter().find(is_named).filter(|_| !words.is_empty()).map(|line| line.0)
}

/// Whether a property may do the job of a class, as one does in most real maps.
pub(super) fn is_class(name: &str) -> bool {
    has_word(name, "type kind class name role item content action")
}
