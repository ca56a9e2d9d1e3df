//! Why a world cannot be won: the causes of a maze that is easier than it.
//!
//! In that maze no item is in the way, every key is kept, a box's contents lie open, and each target
//! of one objective is an exit. What keeps a walker from those keeps the agent from them too.

use super::world::{self, Kind, LAVA, Objective, Place, Verb, WALL, World};
use crate::maze::Thing;
use crate::{Finding, FindingCode, Level, Limits, Maze, Rules, Severity, Tile, Verdict, check};

/// For a world that is proved unsolvable. A cell is `[y, x]`.
pub fn causes(world: &World, limits: &Limits) -> Vec<Finding> {
    let width = usize::from(world.width);
    for objective in &world.objectives {
        let cells = cells(world, objective);
        let maze =
            Maze::from_tiles(cells.len() / width, width, cells.iter().map(|it| Tile::of(it)));
        let held = world
            .things
            .iter()
            .filter(|it| it.kind == Kind::Key && place_of(world, it) == Place::Held);
        let rules = Rules::new().hold(held.map(|key| &key.colour));
        let report = maze.and_then(|maze| Level::new(maze, &rules)).map(|it| check(&it, limits));
        if let Some(mut report) = report.ok().filter(|it| it.verdict == Verdict::Unsolvable) {
            report.findings.retain(|finding| finding.severity == Severity::Error);
            for finding in &mut report.findings {
                finding.message = finding
                    .message
                    .replace("a deadly tile", "lava")
                    .replace("the exit", "the target");
            }
            return report.findings;
        }
    }
    let agent = usize::from(world.agent.0);
    let message = "every target is in reach, but no plan meets the mission: an item that cannot be put \
        down elsewhere is in the way, or an action that it forbids is needed";
    vec![Finding::on([agent / width, agent % width], FindingCode::NoWayThrough, message.to_owned())]
}

/// That of the box that it is in, if it is in one.
fn place_of(world: &World, thing: &world::Thing) -> Place {
    if let Place::Inside(outer) = thing.place {
        place_of(world, &world.things[outer])
    } else {
        thing.place
    }
}

fn cells(world: &World, objective: &Objective) -> Vec<Vec<Thing>> {
    let ground = |ground| match ground {
        WALL => vec![Thing::new("wall")],
        // A last step onto lava can bring a target ahead.
        LAVA if objective.verb != Verb::Face => vec![Thing::new("deadly")],
        _ => Vec::new(),
    };
    let mut cells = Vec::from_iter(world.ground.bytes().map(ground));
    let is_cell = matches!(objective.verb, Verb::Enter | Verb::StopAt);
    for (number, thing) in world.things.iter().enumerate() {
        let things = match place_of(world, thing) {
            Place::At(cell) | Place::Remembered(cell) => &mut cells[usize::from(cell)],
            _ => &mut cells[usize::from(world.agent.0)],
        };
        let is_target = !is_cell && objective.targets.contains(&(number as u16));
        things.extend(is_target.then(|| Thing::new("exit")));
        things.extend((thing.kind == Kind::Key).then(|| Thing::named("key", &thing.colour)));
        // A door is faced without its key.
        if thing.is_locked_shut() && !(is_target && objective.verb == Verb::Face) {
            things.push(Thing::named("door", &thing.colour));
        }
    }
    for &cell in objective.targets.iter().filter(|_| is_cell) {
        cells[usize::from(cell)].push(Thing::new("exit"));
    }
    cells[usize::from(world.agent.0)].push(Thing::new("start"));
    cells
}
