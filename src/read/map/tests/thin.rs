//! Walls, doors and gates that are thinner than a cell.

use super::{at, legend, objects, read, steps};
use crate::base::Rng;
use crate::{Reader, ReplayVerdict, Rules, verify};

const TABLES: &str = "{ class = 'Key', is = { key = 'a' } }, { class = 'Wall', is = 'wall' }, \
    { class = 'Door', is = { door = 'a' } }, { class = 'Gate', is = { gate = 'a' } }, \
    { class = 'Hatch', is = { door = 'a' }, replace = true }, \
    { class = 'Way', is = { door = 'a', exit = true } }";

fn line(class: &str, points: &str) -> String {
    format!("<object type='{class}'><polyline points='{points}'/></object>")
}

/// Three rows of four cells, from the top left to the top right. Keys are used up.
fn across(pieces: &str) -> Option<u64> {
    steps(
        &(legend(TABLES) + "\nconsumable = true"),
        &objects([3, 4], &(at(3, "Exit", &[]) + pieces)),
    )
}

#[test]
fn every_outline_blocks_the_steps_that_it_crosses_and_no_others() {
    for outline in [
        "",
        "<ellipse/>",
        "<capsule/>",
        "<polygon points='0,0 4,0 2,H'/>",
        "<polyline points='2,0 2,H'/>",
    ] {
        for (height, expected) in [(48, None), (32, Some(7)), (16, Some(5))] {
            let outline = outline.replace('H', &height.to_string());
            let wall = format!(
                "<object type='Wall' x='14' width='4' height='{height}'>{outline}</object>"
            );
            assert_eq!(across(&wall), expected, "{wall}");
        }
    }
    assert_eq!(across("<object type='Wall' x='16' width='0' height='48'/>"), None);
    assert_eq!(across("<object type='Wall' x='18' width='48' height='4' rotation='90'/>"), None);
}

#[test]
fn a_thin_door_opens_as_one_and_a_thin_gate_asks_each_time() {
    let key = at(1, "Key", &[]);
    // It is crossed on the way in and on the way out.
    let bend = "32,-1 32,48 48,48 48,-1";
    assert_eq!([across(&line("Door", bend)), across(&line("Gate", bend))], [None, None]);
    assert_eq!(across(&(key.clone() + &line("Door", bend))), Some(3));
    assert_eq!(across(&(key.clone() + &line("Gate", bend))), Some(3));
    assert_eq!(across(&(key + &line("Door", "32,0 32,48") + &line("Door", "48,0 48,48"))), None);
}

#[test]
fn a_thin_door_replaces_a_thin_wall_or_a_thick_one() {
    let (key, hatch) = (at(1, "Key", &[]), line("Hatch", "33,16 33,32"));
    for wall in
        [line("Wall", "32,0 32,48"), "<object type='Wall' x='32' width='16' height='48'/>".into()]
    {
        assert_eq!(across(&(key.clone() + &wall + &hatch)), Some(5), "{wall}");
        assert_eq!(across(&(wall + &hatch)), None);
    }
}

#[test]
fn a_thin_locked_exit_cannot_be_reached_from_behind() {
    assert_eq!(steps(&legend(TABLES), &objects([2, 3], &line("Way", "33,0 33,16"))), None);
}

#[test]
fn a_thin_wall_makes_no_floor_and_hides_no_key() {
    let map = objects([1, 3], &(at(2, "Exit", &[]) + &line("Wall", "16,16 32,16")));
    assert_eq!(steps(&legend(TABLES), &map), Some(2));
    assert_eq!(steps(&(legend(TABLES) + "\nempty = 'wall'"), &map), None);
    assert_eq!(across(&(at(1, "Key", &[]) + &line("Wall", "16,16 32,16"))), Some(3));
}

#[test]
fn a_wall_on_a_maps_border_parts_it_from_its_neighbour() {
    let world = r#"{"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 16}]}"#;
    let b = objects([1, 1], &line("Wall", "0,0 0,16")).replace("'Start'", "'Exit'");
    let files = [("g.world", world), ("a.tmx", &objects([1, 1], "")), ("b.tmx", &b)];
    let reading = read(&legend(TABLES), &files).unwrap();
    assert_ne!(verify(reading.level(), &"R".parse().unwrap()).verdict, ReplayVerdict::Ok);
}

#[test]
fn a_flipped_tile_turns_its_sides() {
    let steps = |id: u32| {
        let layer =
            format!("<layer width='2' height='1'><data encoding='csv'>0,{id}</data></layer>");
        let map = objects([1, 2], &at(1, "Exit", &[])).replacen('\n', &layer, 1);
        steps(&legend("{ is = { wall = true, side = ['right', 'up'] } }"), &map)
    };
    assert_eq!(
        [1, 1 << 31 | 1, 1 << 30 | 1, 1 << 29 | 1].map(steps),
        [Some(1), None, Some(1), None]
    );
}

#[test]
fn a_step_is_refused_just_where_a_random_line_lies_across_it() {
    let mut rng = Rng::new(25);
    for _ in 0..40 {
        // In tenths of a pixel, and never level with a centre.
        let [from, to] = [(); 2].map(|()| [(); 2].map(|()| 10 * rng.below(64) as i64 + 3));
        let points = [from, to].map(|[x, y]| format!("{},{}", x as f64 / 10.0, y as f64 / 10.0));
        let map = objects([4, 4], &line("Wall", &points.join(" ")));
        let maps = super::open(&[("m.tmx", &map)]).unwrap();
        let side = |[a, b]: [[i64; 2]; 2], c: [i64; 2]| {
            ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).signum()
        };
        let centre = |[row, column]: [usize; 2]| [column, row].map(|at| 160 * at as i64 + 80);
        let cells = Vec::from_iter((0..16).map(|index| [index / 4, index % 4]));
        let parts = |line, [a, b]: [[i64; 2]; 2]| side(line, a) * side(line, b) < 0;
        let is_crossed = |step| parts([from, to], step) && parts(step, [from, to]);
        let is_stub = !cells.iter().any(|&[row, column]| {
            [[row + 1, column], [row, column + 1]]
                .iter()
                .any(|&next| is_crossed([[row, column], next].map(centre)))
        });
        if is_stub || cells.iter().any(|&cell| side([from, to], centre(cell)) == 0) {
            continue;
        }
        for &[row, column] in &cells {
            for (letter, next) in [("D", [row + 1, column]), ("R", [row, column + 1])] {
                if next.contains(&4) {
                    continue;
                }
                let rules = Rules::new().start([row, column]).exits([next]);
                let reader = Reader::new().legend(legend(TABLES).parse().unwrap()).rules(rules);
                let replay =
                    verify(reader.read_maps(&maps).unwrap().level(), &letter.parse().unwrap());
                let step = [[row, column], next].map(centre);
                assert_eq!(
                    replay.verdict != ReplayVerdict::Ok,
                    is_crossed(step),
                    "{points:?} {step:?}"
                );
            }
        }
    }
}
