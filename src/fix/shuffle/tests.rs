//! Deals against all the orders of the keys, with exhaustive search as the judge.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::Reader;
use crate::testing::oracle::Oracle;
use crate::testing::soak;

fn read(rows: &str) -> Level {
    let legend = "inherit = true\nkeys.k.consumable = true\nkeys.f.fixed = true\n\
        [tiles]\n'?' = 'spot'\n'!' = { spot = 'a' }\n'-' = { gate = 'not a' }";
    Reader::new().legend(legend.parse().unwrap()).read(rows.as_bytes()).unwrap().into_level()
}

fn is_sound(level: &Level) -> bool {
    Oracle::new(level).plays(false).lost_states().next().is_none()
}

fn keys(level: &Level) -> String {
    format!("{:?}", crate::check::Design::named(level, "key"))
}

/// By writing the keys into the text in every way.
fn sound_deals(rows: &str) -> BTreeSet<String> {
    let is_key = |it: &char| "abk".contains(*it);
    let mut texts = BTreeSet::from([rows.replace(|it| is_key(&it), "?")]);
    for key in rows.chars().filter(is_key) {
        let with_it = |text: &String| {
            let spots = text.match_indices(|it| it == '?' || (it == '!' && key == 'a'));
            Vec::from_iter(spots.map(|(at, _)| format!("{}{key}{}", &text[..at], &text[at + 1..])))
        };
        texts = texts.iter().flat_map(with_it).collect();
    }
    texts.iter().map(|text| read(text)).filter(is_sound).map(|level| keys(&level)).collect()
}

#[test]
fn a_deal_is_sound_and_none_is_missed() {
    let (rng, mut counts) = (&mut Rng::new(51), [0; 2]);
    for seed in 0..150 * soak() as u64 {
        let tiles = ['.', '.', '#', '?', '!', 'A', 'B', 'K', 'F', '-', '←', '↓'];
        let mut cells = Vec::from_iter((0..12).map(|_| rng.pick(&tiles)));
        "fabkk".chars().for_each(|key| cells[rng.between(1, 10)] = key);
        (cells[0], cells[11]) = ('0', '1');
        let rows = Vec::from_iter(cells.chunks(4).map(String::from_iter)).join("\n");
        let (sound, dealt) =
            (sound_deals(&rows), shuffle(&read(&rows), seed, &Limits::new()).unwrap());
        assert!(
            dealt.as_ref().map_or(sound.is_empty(), |it| sound.contains(&keys(it))),
            "{rows}\n{dealt:?}"
        );
        counts[usize::from(dealt.is_some())] += 1;
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

/// Pearson's statistic over its degrees of freedom, which is near 1 for an even choice.
fn unevenness(sound: &BTreeSet<String>, mut deal: impl FnMut(u64) -> Level) -> f64 {
    const EACH: usize = 12;
    let mut counts = BTreeMap::from_iter(sound.iter().map(|deal| (deal, 0.0)));
    for seed in 0..EACH * sound.len() {
        *counts.get_mut(&keys(&deal(seed as u64))).expect("it is sound") += 1.0;
    }
    let squares = counts.values().map(|count| (count - EACH as f64).powi(2) / EACH as f64);
    squares.sum::<f64>() / (sound.len() - 1) as f64
}

#[test]
fn the_sound_deals_are_equally_likely() {
    let rows = "?K0kk?K?Aa1";
    let (level, sound, limits) = (read(rows), sound_deals(rows), Limits::new());
    assert!(sound.len() > 15, "{sound:?}");
    let listed = unevenness(&sound, |seed| shuffle(&level, seed, &limits).unwrap().unwrap());
    // Only large levels are dealt this way.
    let table = Table::new(&level);
    let mended = unevenness(&sound, |seed| {
        let mut dealer =
            Dealer { table: &table, rng: Rng::new(seed), has_skipped: false, won_at_once: None };
        let (mut deal, budget) = (table.first.clone(), &mut Budget::new(&limits));
        assert_eq!(dealer.mend(&mut deal, budget), Ok(true));
        table.level_with(&dealer.mix(deal, budget).unwrap()).unwrap()
    });
    assert!(listed < 2.0 && mended < 2.0, "{listed} {mended}");
}

#[test]
fn a_rare_deal_is_built_and_a_hopeless_level_is_told() {
    let kinds = 'l'..='z';
    let corridor: String =
        kinds.clone().map(|kind| format!("?{}", kind.to_ascii_uppercase())).collect();
    let level = read(&format!("0{corridor}{}1", String::from_iter(kinds.clone())));
    let [one, again, other] =
        [1, 1, 2].map(|seed| shuffle(&level, seed, &Limits::new()).unwrap().unwrap());
    assert!(is_sound(&one) && is_sound(&other) && keys(&one) == keys(&again));
    let walled = read(&format!("0{corridor}{}#1", String::from_iter(kinds)));
    assert!(matches!(shuffle(&walled, 1, &Limits::new()), Ok(None)));
    let no_time = Limits::new().timeout(std::time::Duration::ZERO);
    assert!(matches!(shuffle(&level, 1, &no_time), Err(Limit::Time)));
}
