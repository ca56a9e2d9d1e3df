//! Each cause against exhaustive search of the level with it mended.

use std::collections::BTreeMap;

use super::*;
use crate::prove::zones::samples::samples;
use crate::testing::any_three_rules;
use crate::testing::oracle::fewest_steps;
use crate::{Legend, Limits, Reader, check};

/// The causes of an unsolvable level are enough, each is needed, and each marks what it would mend.
/// Gives their codes.
pub(crate) fn assert_causes_are_true<L: Design + std::fmt::Debug>(
    level: &L,
    can_win: impl Fn(&L) -> bool,
) -> Vec<FindingCode> {
    let limits = Limits::new();
    let budget = &mut Budget::new(&limits);
    let causes = of_level(level, &level.compile(budget).unwrap(), budget).unwrap();
    let context = format!("{:?}\n{level:?}", Vec::from_iter(causes.iter().map(|it| &it.words)));
    let mut wins_with =
        |mends: Vec<Mend>| can_win(&mended(level, mends.iter(), budget).unwrap().unwrap());
    let all_but = |left: Option<usize>| {
        let others = causes.iter().enumerate().filter(|it| Some(it.0) != left);
        Vec::from_iter(others.flat_map(|it| it.1.mends.clone()))
    };
    if causes.iter().all(|cause| !cause.mends.is_empty()) {
        assert!(wins_with(all_but(None)), "{context}");
        for (at, cause) in causes.iter().enumerate() {
            assert!(!wins_with(all_but(Some(at))), "{at} {context}");
            match &cause.mends[0] {
                Mend::Remove(_, places) => assert!(cause.cells.contains(&places[0]), "{context}"),
                Mend::Open(kind) => assert!(cause.kinds.contains(kind), "{context}"),
                Mend::Ease(Easing::Hold(kind, keys @ 2..)) => {
                    let fewer = Mend::Ease(Easing::Hold(kind.clone(), keys - 1));
                    assert!(!wins_with([all_but(Some(at)), vec![fewer]].concat()), "{context}");
                }
                Mend::Ease(_) => {}
            }
        }
    }
    let code = |cause: &Cause| match cause.code {
        FindingCode::NoWayBack | FindingCode::NoWayThrough if cause.mends.is_empty() => {
            FindingCode::CauseUnknown
        }
        code => code,
    };
    causes.iter().map(code).collect()
}

#[test]
fn mending_the_causes_and_no_fewer_makes_a_level_winnable() {
    let mut seen = BTreeMap::<_, usize>::new();
    // Nothing can be said of a rule that is all hook.
    let is_sample = |it: &crate::Level| {
        it.maze.things().all(|thing| thing.word != "patrol") && fewest_steps(it).is_none()
    };
    for level in samples(3, 1).step_by(3).chain(any_three_rules(1500)).filter(is_sample) {
        // The oracle counts every break.
        let can_win =
            |it: &crate::Level| fewest_steps(&it.with_breaks(Some(it.breaks.min(40)))).is_some();
        for code in assert_causes_are_true(&level, can_win) {
            *seen.entry(code.to_string()).or_default() += 1;
        }
    }
    let unproved = seen.remove("cause-unknown").unwrap_or(0);
    assert!(seen.len() >= 9 && 50 * unproved < seen.values().sum(), "{unproved} {seen:?}");
}

#[test]
fn a_finding_marks_what_a_designer_would() {
    let legend = r#"inherit = true
        keys.k.consumable = true
        [tiles]
        s = { on = "lever" }
        "+" = { gate = "lever" }
        "-" = { gate = "not lever" }
        "/" = { gate = "not a" }
        t = { teleport = "hub" }
        T = { landing = "hub" }
        "^" = "deadly"
        x = "crate"
        _ = { plate = "pad" }
        o = { plate = "pad", by = "crate" }
        "|" = { gate = "pad" }
        "?" = { unmodelled = "bat" }"#;
    let reader = Reader::new().legend(legend.parse::<Legend>().unwrap());
    let mut wrong = Vec::new();
    for (rows, code, columns, words) in [
        ("bKk0s+KB1", "too-few-keys", &[1, 6, 2][..], "it takes 1 more at the start"),
        ("1A0-sa", "gate-never-opens", &[3, 4], "needs `not lever`"),
        ("0a/1", "gate-never-opens", &[1, 2], "key \"a\" cannot be avoided"),
        ("0T.t.1", "no-way-through", &[3], "the exit lies past a teleport"),
        ("0.^1", "no-way-through", &[2], "the exit lies past a deadly tile"),
        ("0.←1", "no-way-through", &[2], "the exit lies past a one-way tile"),
        ("a^0A1", "no-way-through", &[1, 0, 3], "key \"a\" lies past a deadly tile"),
        ("0x_|1", "no-way-through", &[1], "past a crate"),
        ("0o.|1", "gate-never-opens", &[1, 3], "only a crate presses, and the level has none"),
        ("0_.|1", "gate-never-opens", &[1, 3], "has no crate to leave on the plate"),
        ("_x.A0.|1", "key-missing", &[3], "plate \"pad\" lies behind a door"),
    ] {
        let level = reader.read(rows.as_bytes()).unwrap().into_level();
        let finding = check(&level, &Limits::new()).findings.remove(0);
        let (mut marked, mut columns) =
            (Vec::from_iter(finding.cells.iter().map(|it| it[1])), columns.to_vec());
        [&mut marked, &mut columns].into_iter().for_each(|cells| cells.sort_unstable());
        if finding.code.to_string() != code || marked != columns || !finding.message.contains(words)
        {
            wrong.push(format!("{rows}: {finding:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));

    let level = reader.read(b"b.0s+aAB1").unwrap().into_level();
    assert_eq!(check(&level, &Limits::new()).key_order, [["a", "b"]]);
}
