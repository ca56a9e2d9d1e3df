use std::collections::{HashMap, HashSet};

use super::lanes::{Lanes, Spacing};
use super::look::Look;
use super::rule_pictures::RULE_PICTURES;
use super::shapes::{Path, Segment, distance};
use super::signs::Sign;
use super::*;
use crate::game::play_move;
use crate::game::rules::RULES;
use crate::maze::code;
use crate::task::Play;
use crate::testing::oracle::{self, Oracle};
use crate::testing::{Mix, Rng, random_level, sampled_rules, with_rules};
use crate::{Direction, Family, Maze, Move, Reader, Rules, Tile, Unknown, generate, verify};

fn level(text: &str) -> Level {
    text.parse::<Maze>().unwrap().into()
}

fn picture(level: &Level, subject: &Subject) -> Picture {
    draw(level, subject, &Limits::new()).unwrap()
}

fn text(picture: &Picture, format: Format) -> String {
    String::from_utf8(picture.render(format).unwrap()).unwrap()
}

/// A level in the default symbols and those of these lines of a legend.
fn with_tiles(rows: &str, tiles: &str) -> Level {
    let legend = format!("inherit = true\n[tiles]\n{tiles}").parse().unwrap();
    Reader::new().legend(legend).read(rows.as_bytes()).unwrap().into_level()
}

fn with_scene(picture: &Picture, test: impl FnOnce(&Scene)) {
    let game = Game::unlimited(&picture.grids[0].0);
    test(
        &Scene::new(
            &game,
            &picture.grids[0].1,
            None,
            picture.layers,
            &mut Budget::new(&Limits::new()),
        )
        .unwrap(),
    );
}

/// Small levels: for a third of the mixes of the simplest rules, and for each pair of all rules.
fn levels(seed: u64) -> Vec<Level> {
    let (mut rng, rules) = (Rng::new(seed), sampled_rules());
    let mixes = Mix::all().skip(seed as usize % 3).step_by(3);
    let size = |mix: Mix| [if mix.walkers { 3 } else { 5 }, 5];
    let mut levels: Vec<_> = mixes.map(|mix| random_level(&mut rng, size(mix), 2, mix)).collect();
    for pair in rules.iter().flat_map(|&one| rules.iter().map(move |&other| [one, other])) {
        levels.extend(with_rules(&mut rng, &pair).map(|mut levels| levels.swap_remove(0)));
    }
    levels
}

/// Legal moves at random, and then one that may not be.
fn wander(rng: &mut Rng, level: &Level) -> Route {
    let game = Game::unlimited(level);
    let (mut play, walkers) = (Play::from(game.start.clone()), level.maze.starts.len());
    let mut moves: Vec<_> =
        (0..40).map(|_| Move::new(rng.below(walkers), rng.pick(&Direction::ALL))).collect();
    moves.retain(|&next| play_move(&game, &mut play, next).is_ok());
    moves.push(Move::new(rng.below(walkers + 1), rng.pick(&Direction::ALL)));
    moves.into_iter().collect()
}

#[test]
fn every_rule_has_a_picture_of_its_own() {
    let words: Vec<_> =
        RULES.iter().map(|rule| rule.syntax.word).filter(|&it| it != "patrol").collect();
    assert_eq!(RULE_PICTURES.iter().map(|rule| rule.word).collect::<Vec<_>>(), words);
    let look = |word| Look { label: "a".into(), ..Look::of(word) };
    let icons = RULE_PICTURES.iter().map(|rule| format!("{:?}", (rule.icon)(&look(rule.word))));
    assert_eq!(icons.collect::<HashSet<_>>().len(), words.len());
    let texts: HashSet<_> = words.iter().map(|word| Sign::from(look(word)).text().1).collect();
    assert_eq!(texts.len(), words.len());
    assert!(texts.iter().all(|text| matches!(text.chars().count(), 1 | 2)), "{texts:?}");
}

#[test]
fn every_rule_is_drawn_in_every_format() {
    let mut rng = Rng::new(1);
    for (index, level) in levels(1).into_iter().enumerate() {
        let subjects =
            [Subject::Solution, Subject::SoftLock, Subject::Route(wander(&mut rng, &level))];
        let picture = picture(&level, &subjects[index % 3]).layers(rng.percent(50));
        for format in [Format::Text, Format::Ansi, Format::Svg, Format::Html] {
            let written = text(&picture, format);
            assert!(written.contains(&picture.grids[0].1.headline), "{level:?}");
            assert!(!written.contains("NaN"), "{level:?}");
        }
        if index % 61 == 0 {
            assert!(picture.render(Format::Png).unwrap().starts_with(b"\x89PNG"));
        }
    }
}

#[test]
fn a_given_route_is_drawn_as_far_as_the_replay_accepts_it() {
    let mut rng = Rng::new(2);
    for level in levels(2) {
        let route = wander(&mut rng, &level);
        with_scene(&picture(&level, &Subject::Route(route.clone())), |Scene { walk, .. }| {
            let ends = walk.move_ends.iter().map(|&end| walk.edges[end as usize - 1].to);
            let cells: Vec<_> = ends.map(|cell| level.maze.position(cell)).collect();
            assert_eq!(cells, verify(&level, &route).cells[1..], "{level:?} {route}");
            assert_eq!(walk.stages.iter().map(|it| it.moves.len()).sum::<usize>(), cells.len());
        });
    }
}

#[test]
fn the_page_shows_each_tile_as_it_is_after_each_move() {
    let (mut rng, mut changes) = (Rng::new(3), 0);
    for level in levels(3) {
        with_scene(&picture(&level, &Subject::Route(wander(&mut rng, &level))), |scene| {
            let timeline = timeline::timeline(scene).unwrap();
            changes += timeline.len() - 1;
            scene.walk.replay(|moves, play| {
                let now = timeline::Time::from(scene.walk.edges_in(moves));
                let due = timeline.iter().filter(|((from, until), _)| {
                    *from <= now && until.is_none_or(|until| now < until)
                });
                let mut shown: Vec<_> = due.flat_map(|entry| entry.1.clone()).collect();
                let cells = 0..level.maze.codes().len();
                let mut real: Vec<_> = cells.map(|it| (it, scene.looks(&play.state, it))).collect();
                [&mut shown, &mut real].into_iter().for_each(|it| it.retain(|it| !it.1.is_empty()));
                shown.sort_by_key(|tile| tile.0);
                assert_eq!(shown, real, "{level:?} {} {moves}", scene.outcome.route);
            });
        });
    }
    assert!(changes > 500, "{changes}");
}

#[test]
fn an_unwinnable_level_is_lit_where_the_oracle_can_stand() {
    let mut compared = 0;
    for level in levels(7).iter().chain(&levels(8)) {
        let oracle = Oracle::new(level);
        let plays = oracle.plays(true);
        if plays.win.is_some() {
            continue;
        }
        let places: HashSet<_> = plays.states.iter().flat_map(|it| it.0.walkers.clone()).collect();
        let (picture, game) = (picture(level, &Subject::Solution), Game::unlimited(level));
        for (cell, &is_lit) in picture.grids[0].1.reachable.as_ref().unwrap().iter().enumerate() {
            let is_inside = level.maze.codes()[cell] != code::OUTSIDE;
            let is_stood_on = is_inside && places.contains(&level.maze.position(cell));
            // A walker can pass these or use them, and never stand there.
            let is_passed = is_inside && (game.landing(cell) != Some(cell) || game.may_carry(cell));
            assert!(is_lit == is_stood_on || (is_lit && is_passed), "{level:?} {cell}");
        }
        assert_eq!(picture.limit(), None);
        compared += 1;
    }
    assert!(compared > 120, "{compared}");
}

#[test]
fn a_panel_is_lit_up_to_the_first_change() {
    let lit = |level: &Level| {
        let mut panels = Vec::new();
        with_scene(&picture(level, &Subject::Solution).layers(true), |scene| {
            for cells in scene.layers.iter().flat_map(|panel| &panel.reachable) {
                let row = (0..level.maze.columns()).map(|at| cells[level.maze.cell([0, at])]);
                panels.push(row.map(|is_lit| if is_lit { '*' } else { '-' }).collect::<String>());
            }
        });
        panels
    };
    assert_eq!(lit(&level(".a.0A.1.")), ["-***----", "*******-"]);
    let breaks = Level::new("0.#.#.1".parse().unwrap(), &Rules::new().breaks(2)).unwrap();
    assert_eq!(lit(&breaks), ["***----", "*****--", "---****"]);
    let gates = "s = { toggle = 'up' }\n'+' = { gate = 'up' }\n'-' = { gate = 'not up' }";
    assert_eq!(lit(&with_tiles(".-0s+1", gates)), ["****--", "--****"]);
}

#[test]
fn the_story_tells_what_each_rule_does() {
    let tiles = "s = ['solid', { on = 'up', off = 'down' }]\nG = { gate = 'up' }\nc = 'crate'
        o = 'pit'\ni = 'ice'\nx = 'crumble'\nt = { teleport = 't' }\nT = { landing = 't' }";
    let level = with_tiles("s0Gc.o.iiix.t#T1", tiles);
    let written = text(&picture(&level, &Subject::Solution), Format::Text);
    for line in [
        "1. 1 step to switch /u, turning up on\n",
        "2. 3 steps, through gate #U, pushing a crate 2 cells, filling 1 pit\n",
        "3. 6 steps to the exit, through teleport ◉1, sliding 3 cells, crumbling 1 tile\n",
        "#U :U gate, open while up",
        "\\u switch: turns up on and down off",
        "■\\ solid + switch",
    ] {
        assert!(written.contains(line), "{line}\n{written}");
    }
}

#[test]
fn a_name_that_is_a_colour_is_drawn_in_it() {
    let tiles = "r = { key = 'red' }\nk = { key = 'Green key' }\ns = { on = 'blue' }
        G = { gate = 'not blue' }\nq = { key = 'redder' }";
    with_scene(&picture(&with_tiles("0rksGq1", tiles), &Subject::Solution), |scene| {
        let colour = |column| scene.entries(scene.maze.cell([0, column]))[0].look.colour;
        let strongest = |column| (0..3).max_by_key(|&part| colour(column).light()[part]);
        assert_eq!([1, 2, 3, 4].map(strongest), [0, 1, 2, 2].map(Some));
        assert!(matches!(colour(5), colour::Colour::Hue(_)));
    });
}

#[test]
fn a_legend_can_set_a_colour() {
    let tiles = "r = { key = 'red' }\ns = { on = 's' }
        [keys.red]\ncolour = '#123456'\n[switches.s]\ncolor = 'Teal'";
    let svg = text(&picture(&with_tiles("0rs1", tiles), &Subject::Solution), Format::Svg);
    assert!(svg.contains("#123456") && svg.contains("#008080"));
    for (settings, message, line) in [
        ("colour = 'reddish'", "expected a colour", 3),
        ("colour = 'transparent'", "expected a colour", 3),
        ("color = 7", "expected a colour", 3),
        ("colour = 'red'\ncolor = 'red'", "the colour is set twice", 4),
    ] {
        let error =
            format!("inherit = true\n[keys.a]\n{settings}").parse::<crate::Legend>().unwrap_err();
        assert_eq!((error.message(), error.place().map(|it| it.line)), (message, Some(line)));
    }
}

/// Each phase of a picture fails at some size of the one budget.
#[test]
fn a_picture_that_a_limit_changes_says_so() {
    let maze = |family| generate(family, [61, 61], 4, 1).unwrap().parse::<Maze>().unwrap();
    let spending = |family| Level::new(maze(family), &Rules::new().all_consumable()).unwrap();
    let trap = Level::new("A.0a.A1".parse().unwrap(), &Rules::new().all_consumable()).unwrap();
    let mut notes = String::new();
    for (level, subject) in [
        (maze(Family::Sealed).into(), Subject::Solution),
        (spending(Family::Sealed), Subject::Solution),
        (maze(Family::Hall).into(), Subject::SoftLock),
        (trap, Subject::SoftLock),
    ] {
        let whole = picture(&level, &subject);
        for bytes in (24..84).map(|power| 1.19_f64.powi(power) as u64) {
            let cut = draw(&level, &subject, &Limits::new().max_memory(bytes)).unwrap();
            let [words, all] =
                [&cut, &whole].map(|it| (&it.grids[0].1.headline, &it.grids[0].1.notes));
            let words_say_so = format!("{words:?}").contains("memory limit");
            assert_eq!(cut.limit().is_some(), words_say_so, "{words:?}");
            assert!(
                words_say_so
                    || (words == all && cut.grids[0].1.reachable == whole.grids[0].1.reachable)
            );
            notes += &format!("{words:?}");
        }
    }
    for part in ["route unknown", "soft-lock is unknown", "cause is unknown", "in reach"] {
        assert!(notes.contains(part), "{part}");
    }
}

#[test]
fn a_picture_has_one_deadline() {
    let limits = Limits::new().timeout(std::time::Duration::from_millis(200));
    let mut budget = Budget::new(&limits);
    while budget.work(1).is_ok() {}
    let sealed = level(&generate(Family::Sealed, [301, 301], 6, 1).unwrap());
    for subject in [Subject::Solution, Subject::SoftLock] {
        assert_eq!(draw_within(&sealed, &subject, &mut budget).unwrap().limit(), Some(Limit::Time));
    }
}

#[test]
fn passes_over_one_edge_lie_side_by_side_on_an_unbroken_line() {
    let mut rng = Rng::new(4);
    for level in levels(4) {
        let outcome = picture(&level, &Subject::Route(wander(&mut rng, &level))).grids.remove(0).1;
        let game = Game::unlimited(&level);
        let scene =
            Scene::new(&game, &outcome, None, false, &mut Budget::new(&Limits::new())).unwrap();
        let lanes = Lanes::new(
            &scene,
            0..scene.walk.stages.len(),
            rng.pick(&[Spacing::AIRY, Spacing::FULL]),
        );
        let mut passes: HashMap<_, Vec<_>> = HashMap::new();
        for (index, step) in scene.walk.edges.iter().enumerate() {
            let edge = (step.from.min(step.onto), step.from.max(step.onto));
            let place = lanes.in_lane(&scene, index, [0.0; 2]);
            let others = passes.entry(edge).or_default();
            let is_apart = others.iter().all(|&other| distance(other, place) > 0.05);
            assert!(is_apart || lanes.lane(index).count >= 6, "{level:?}");
            assert!(distance(place, [0.0; 2]) < 0.5);
            others.push(place);
        }
        for polyline in &lanes.polylines {
            let is_square =
                |pair: &[[f32; 2]]| (0..2).any(|i| (pair[0][i] - pair[1][i]).abs() < 1e-4);
            assert!(polyline.corners.windows(2).all(is_square), "{polyline:?}");
            assert!(polyline.lengths(0.3).is_sorted_by(|a, b| a < b), "{polyline:?}");
        }
    }
}

#[test]
fn an_outline_encloses_exactly_its_cells() {
    for level in levels(5) {
        let codes = level.maze.codes();
        let is_floor = |cell: usize| codes[cell] == code::FLOOR;
        let (mut area, mut first, mut pen) = (0.0, [0.0; 2], [0.0; 2]);
        for segment in Path::outline(&level.maze, is_floor, 0.0).0 {
            let to = match segment {
                Segment::Move(to) => {
                    (first, pen) = (to, to);
                    to
                }
                Segment::Line(to) => to,
                _ => first,
            };
            (area, pen) = (area + pen[0] * (to[1] - pen[1]), to);
        }
        assert_eq!(area, (0..codes.len()).filter(|&cell| is_floor(cell)).count() as f32);
    }
}

#[test]
fn the_recorded_search_stops_at_the_depth_of_the_answer() {
    let mut compared = 0;
    for level in levels(6) {
        let game = Game::unlimited(&level);
        let layers = search_layers::search_layers(
            &game,
            |state| game.is_won(state),
            &mut Budget::new(&Limits::new()),
        );
        if let (Ok(layers), Some(steps)) = (layers, oracle::fewest_steps(&level)) {
            let depths = layers.iter().flat_map(|layer| &layer.found).map(|found| found.0);
            assert_eq!(depths.max().map(u64::from), Some(steps), "{level:?}");
            assert_eq!(layers.iter().filter_map(|layer| layer.goal).count(), 1, "{level:?}");
            compared += 1;
        }
    }
    assert!(compared > 80, "{compared}");
}

#[test]
fn a_best_route_is_not_called_the_shortest() {
    let best_route = Some("RLRR".parse().unwrap());
    let unknown = Unknown { limit: Limit::Time, proved_winnable: true, lower_bound: 2, best_route };
    let outcome = Outcome::unsolved(unknown);
    let picture = Picture::new(vec![(level("0.1"), outcome)]);
    assert_eq!(picture.limit(), Some(Limit::Time));
    assert!(text(&picture, Format::Text).starts_with(
        "Shortest route unknown: the search reached its time limit\n\
         The route drawn wins in 4 steps. It may not be the shortest.\n\
         No route has fewer than 2 steps.\n"
    ));
}

#[test]
fn sixty_four_named_kinds_get_labels_of_their_own() {
    let names: Vec<String> =
        (0..62).map(|n| format!("鍵{n}")).chain(["b".to_owned(), "Boss".to_owned()]).collect();
    let keys = names.iter().map(|name| Tile::Key(name));
    let maze = Maze::from_tiles(1, 66, [Tile::Start].into_iter().chain(keys).chain([Tile::Exit]));
    let route = Subject::Route("R".repeat(65).parse().unwrap());
    let picture = picture(&maze.unwrap().into(), &route);
    with_scene(&picture, |Scene { names, .. }| {
        let labels: HashSet<_> = names.shown.iter().map(|&kind| names.label(kind)).collect();
        assert_eq!(labels.len(), 64);
        assert!(labels.iter().all(|label| matches!(label.len(), 1 | 2)));
        assert!(names.stage_colours.windows(2).all(|pair| pair[0] != pair[1]));
    });
    let written = text(&picture, Format::Text);
    assert!(written.contains("to key b\n") && written.contains("to key o (Boss)"), "{written}");
}

#[test]
fn an_editor_s_ids_are_abridged() {
    let id = "8d4360c0-c640-11ed-8430-abb21cbec6c0";
    let abridged = phrase::abridged(&format!("not {id}, é{id}é or bad-deed"));
    assert_eq!(abridged, "not 8d4360c0…, é8d4360c0…é or bad-deed");
}

#[test]
fn a_gap_between_floors_parts_the_frame() {
    let mut draft = crate::maze::Draft::new(1, 5).unwrap();
    let codes = [code::START, code::FLOOR, code::OUTSIDE, code::FLOOR, code::EXIT];
    (0..5).for_each(|at| draft.push(codes[at].into(), at == 4));
    let picture = picture(&draft.finish().unwrap().into(), &Subject::Route("R".parse().unwrap()));
    assert!(text(&picture, Format::Text).contains("█@─× ╱╱  ★ █"));
    assert_eq!(text(&picture, Format::Svg).matches("stroke-width=\"0.280\"").count(), 2);
}

#[test]
fn characters_that_the_font_lacks_are_told_apart() {
    font::load(font::built_in()).unwrap();
    let outline = |text| format!("{:?}", font::outline(text, false, [0.0; 2], 1.0));
    let outlines: HashSet<_> = ["鍵", "扉", "🗝", "א", " "].map(outline).into();
    assert_eq!(outlines.len(), 5);
}

#[test]
fn text_keeps_to_its_width() {
    let level = level("0abcdefghijklm\n.ABCDEFGHIJKLM\n#############1");
    for (width, layers) in [(28, false), (40, true), (70, true)] {
        let picture = picture(&level, &Subject::Solution).title(&"x".repeat(90)).layers(layers);
        let written = text(&picture.text_width(width), Format::Text);
        assert!(written.lines().all(|line| line.chars().count() <= width), "{written}");
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let refusal = |level: &Level, subject| draw(level, &subject, &Limits::new()).unwrap_err();
    let long = level(&format!("0{}1", ".".repeat(4095)));
    assert_eq!(
        refusal(&long, Subject::Solution).message(),
        "a maze of 1×4097 is too large to draw"
    );

    let keys = format!("0{}1", "a".repeat(256) + "A").parse().unwrap();
    let keys = Level::new(keys, &Rules::new().all_consumable()).unwrap();
    let layers = picture(&keys, &Subject::Route("R".repeat(258).parse().unwrap())).layers(true);
    let message = layers.render(Format::Text).unwrap_err().to_string();
    assert_eq!(message, "258 layers of 1×259 are too large to draw");

    let pacing = picture(&level("0.1"), &Subject::Route("RL".repeat(250_001).parse().unwrap()));
    assert!(pacing.render(Format::Html).unwrap_err().message().contains("500002 steps"));
    assert!(pacing.render(Format::Svg).unwrap().len() < 10_000);
}

#[test]
fn a_million_cells_make_files_of_a_modest_size() {
    let level = level(&generate(Family::Confetti, [1000, 1000], 6, 1).unwrap());
    let picture = picture(&level, &Subject::Solution);
    assert!(picture.render(Format::Svg).unwrap().len() < 10_000_000);
    assert!(picture.render(Format::Png).unwrap().len() < 5_000_000);
}

#[test]
fn the_layers_and_the_search_keep_to_the_timeout_and_say_so() {
    let text =
        format!("0a{0}\n{1}{0}A1", ".".repeat(58), format!("{}\n", ".".repeat(60)).repeat(58));
    let picture = draw(&text.parse().unwrap(), &Subject::Solution, &Limits::new()).unwrap();
    let game = Game::unlimited(&picture.grids[0].0);
    for (limits, is_late) in [(Limits::new(), false), (Limits::new().timeout(Duration::ZERO), true)]
    {
        let budget = &mut Budget::new(&limits);
        let scenes = [Scene::new(&game, &picture.grids[0].1, None, true, budget).unwrap()];
        let page = html::write(&scenes, budget).unwrap();
        assert_eq!(page.matches("The time limit was reached").count(), 2 * usize::from(is_late));
        assert_eq!(
            terminal::write(&scenes[0], 200, false, str::to_owned).contains("time limit"),
            is_late
        );
        assert_eq!((scenes[0].layers.len(), scenes[0].is_out_of_time.get()), (2, is_late));
    }
}
