use clap::ValueEnum;

use super::case::{Case, NO_WAY, Problem, TRACEABLE};
use super::guess::Mistake;
use super::suite::suite;

#[test]
fn each_known_mistake_fails_a_small_test_whatever_its_order_of_directions() {
    for &problem in Problem::value_variants() {
        let small = suite(problem).into_iter().filter(|case| case.area() <= TRACEABLE);
        let small: Vec<(i64, Case)> = small.map(|case| (case.answer(), case)).collect();
        for mistake in Mistake::of(problem) {
            for order in mistake.orders() {
                let fails =
                    |(answer, case): &(i64, Case)| mistake.answer(case, order) != Some(*answer);
                assert!(small.iter().any(fails), "{problem} {mistake:?} {order:?}");
            }
        }
        // But for its one mistake, this model is a plain search.
        for (answer, case) in &small {
            let plain = Mistake::NoMinusOne.answer(case, [0, 1, 2, 3]);
            assert_eq!(plain.unwrap_or(NO_WAY), *answer, "{}", case.input());
        }
    }
}

#[test]
fn turning_a_maze_keeps_its_answer() {
    for (problem, drawing) in [(Problem::Keys, "a0.b 1B##"), (Problem::OneBreak, ".#.#. ..##.")] {
        let case = Case::drawn(problem, drawing);
        assert!((0..8).all(|turn| case.turned(turn).answer() == case.answer()));
        assert_ne!(case.turned(2), case);
    }
}
