//! Seeded small levels for any rules, from the samples in each rule's own file.

use super::{Rng, soak};
use crate::game::rules::RULES;
use crate::{Goal, Legend, Level, Reader, Rules};

/// Every legend has these, so that a sample's condition can name them.
pub(super) const BASICS: [&str; 9] = [
    "'floor'",
    "'wall'",
    "'start'",
    "'walker'",
    "'exit'",
    "{ key = 'a' }",
    "{ key = 'b' }",
    "{ door = 'a' }",
    "{ door = 'b' }",
];
const WINS: [&str; 5] = ["all a", "all *", "not a", "a >= 2 or b", "all b and not all a"];

/// The rules that have samples, by their place in the list.
pub(crate) fn sampled_rules() -> Vec<usize> {
    (0..RULES.len()).filter(|&rule| !RULES[rule].samples.is_empty()).collect()
}

/// A level with a sample of each of these rules, then the same without each in turn. `None` if the
/// things that fell on one cell cannot share it.
pub(crate) fn with_rules(rng: &mut Rng, rules: &[usize]) -> Option<Vec<Level>> {
    let has_walkers = rng.percent(12);
    let [rows, columns] =
        if has_walkers { [rng.between(1, 2), 5] } else { [rng.between(1, 4), rng.between(4, 6)] };
    let walls = rng.pick(&[0, 15, 30]);
    let mut cells: Vec<Vec<(&str, Option<usize>)>> = (0..rows * columns)
        .map(|_| vec![(BASICS[usize::from(rng.percent(walls))], None)])
        .collect();
    let mut pieces = if has_walkers { vec![BASICS[3]; 2] } else { vec![BASICS[2]] };
    pieces.extend(BASICS[4..].iter().filter(|&&piece| piece == BASICS[4] || rng.percent(45)));
    let mut pieces: Vec<_> = pieces.into_iter().map(|piece| (piece, None)).collect();
    for (owner, &rule) in rules.iter().enumerate() {
        pieces.extend(rng.pick(RULES[rule].samples).iter().map(|&piece| (piece, Some(owner))));
    }
    let mut spots: Vec<usize> = (0..cells.len()).collect();
    spots.sort_by_cached_key(|_| rng.below(1 << 30));
    let (stacking, mut taken) = (rng.pick(&[0, 0, 25]), 0);
    for piece in pieces {
        if taken == spots.len() || (taken > 0 && rng.percent(stacking)) {
            cells[spots[rng.below(taken)]].push(piece);
        } else {
            cells[spots[taken]] = vec![piece];
            taken += 1;
        }
    }
    let options = options(rng);
    let level = |left_out: Option<usize>| {
        let kept = |cell: &Vec<(&str, Option<usize>)>, left_out: Option<usize>| {
            let things = cell.iter().filter(|thing| left_out.is_none() || thing.1 != left_out);
            let things = things.map(|it| {
                it.0.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(it.0)
            });
            format!("['floor', {}]", things.collect::<Vec<_>>().join(", "))
        };
        // The whole level's meanings are there too, so that every name stays known.
        let meanings = [left_out, None]
            .into_iter()
            .flat_map(|left_out| cells.iter().map(move |cell| kept(cell, left_out)));
        let lines = meanings
            .chain(BASICS.map(String::from))
            .enumerate()
            .map(|(n, it)| format!("{n} = {it}\n"));
        let legend = format!("[keys.a]\nwide_doors = true\n[tiles]\n{}", lines.collect::<String>());
        let reader = Reader::new().legend(legend.parse::<Legend>().ok()?).rules(options.clone());
        reader.read_integers(rows, columns, 0..cells.len() as u32).ok()
    };
    [None].into_iter().chain((0..rules.len()).map(Some)).map(level).collect()
}

pub(super) fn options(rng: &mut Rng) -> Rules {
    let mut rules = Rules::new().goal(rng.pick(&[
        Goal::Exit,
        Goal::Exit,
        Goal::Exit,
        Goal::Keys,
        Goal::KeysAndExit,
    ]));
    if rng.percent(20) {
        rules =
            rules.win(rng.pick(&WINS).parse().unwrap()).goal(rng.pick(&[Goal::Exit, Goal::None]));
    }
    let rules = rules.consumable(["a", "b"].into_iter().take(rng.pick(&[0, 0, 1, 2])));
    rules.hold(["a"].repeat(rng.pick(&[0, 0, 0, 1, 2]))).breaks(rng.percent(10).into())
}

/// Levels with one, two or three rules.
pub(crate) fn any_three_rules(count: usize) -> impl Iterator<Item = Level> {
    let (mut rng, rules) = (Rng::new(8), sampled_rules());
    (0..count * soak()).filter_map(move |_| {
        let chosen = [(); 3].map(|()| rng.pick(&rules));
        let count = rng.between(1, 3);
        Some(with_rules(&mut rng, &chosen[..count])?.swap_remove(0))
    })
}
