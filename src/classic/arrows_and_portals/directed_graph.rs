//! One walker in a winding maze, by the search over [junctions].
//!
//! Each arrow and portal, and each cell beside one, is made a node. Every step that one of them
//! refuses or steers is then an edge by itself, which is taken out or led to where the step ends.

use rustc_hash::FxHashMap;

use crate::classic::distances::Graph;
use crate::classic::junctions;
use crate::classic::thresholds::Thresholds;
use crate::classic::waypoints::Waypoints;
use crate::prove::job::{Job, Outcome};
use crate::task::{Cell, Direction, KeyTask, Task, bits, code};

pub(crate) fn search(task: &Task, keyed: &KeyTask, steering: &[Cell], job: &mut Job) -> Outcome {
    let classic = super::without(keyed, steering, job.budget)?;
    let own = Waypoints::new(&classic, job.budget)?;
    let is_new = |cell: &Cell| {
        !matches!(classic.codes()[*cell], code::WALL | code::OUTSIDE)
            && own.starts() != [*cell]
            && own.cells[own.keys()].binary_search(cell).is_err()
            && own.exits.binary_search(cell).is_err()
    };
    let around =
        steering.iter().flat_map(|&cell| classic.neighbours(cell).into_iter().chain([cell]));
    let mut more: Vec<Cell> = around.filter(is_new).collect();
    more.sort_unstable();
    more.dedup();
    let waypoints = own.with_more_starts(&more);
    let mut corridors = Graph::new(&waypoints, Thresholds::DEFAULT, job.budget)?.corridors;

    let nodes = waypoints.cells.iter().chain(waypoints.exits).copied().zip(0..);
    let portals: FxHashMap<Cell, usize> =
        nodes.clone().filter(|node| task.jump(node.0).is_some()).collect();
    for (cell, node) in nodes {
        job.budget.work(16)?;
        for way in bits(corridors.nodes[node].ways.into()) {
            if task.is_barred(cell, Direction::ALL[way]) {
                corridors.unlink(node, way);
            } else if let Some((far, _)) = task.jump(classic.neighbours(cell)[way]) {
                corridors.edges[node][way].to = portals[&far] as u32;
            }
        }
    }
    junctions::dijkstra(&corridors, &waypoints, job)
}
