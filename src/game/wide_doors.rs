//! Door tiles that open as one.

use super::level::Level;
use crate::base::{Budget, Stop};
use crate::maze::{Cell, Thing};
use crate::task::WideDoors;

/// Joins the tiles of the level's wide kinds that share a side, and the tiles of each door object.
/// Doors on edges are no tiles.
pub(crate) fn wide_doors(level: &Level, budget: &mut Budget) -> Result<WideDoors, Stop> {
    let maze = &level.maze;
    let mut unnumbered = maze.unnumbered_kinds.iter();
    if level.wide_doors == 0
        && maze.door_links.is_empty()
        && !unnumbered.any(|it| level.is_wide(it))
    {
        return Ok(WideDoors::default());
    }
    let door_in = |cell: Cell| match maze.stack(cell) {
        [] => maze.names_at(cell, "door").next(),
        stack => stack.iter().find(|thing| thing.is("door")).map(Thing::name),
    };
    let (mut heads, mut pending) = (budget.filled(0, maze.codes().len())?, Vec::<u32>::new());
    for head in 0..heads.len() {
        budget.work(1)?;
        let kind = door_in(head).filter(|_| heads[head] == 0);
        let is_wide = kind.is_some_and(|kind| level.is_wide(kind));
        if kind.is_none() || (!is_wide && !maze.door_links.contains_key(&head)) {
            continue;
        }
        let mut join = |cell: Cell, pending: &mut _, budget: &mut Budget| {
            if heads[cell] == 0 && door_in(cell) == kind {
                heads[cell] = head as u32;
                budget.push(pending, cell as u32)?;
            }
            budget.work(1)
        };
        join(head, &mut pending, budget)?;
        while let Some(cell) = pending.pop() {
            let beside = maze.neighbours(cell as Cell).into_iter().filter(|_| is_wide);
            for next in beside.chain(maze.door_links.get(&(cell as Cell)).copied()) {
                join(next, &mut pending, budget)?;
            }
        }
    }
    Ok(WideDoors(heads))
}

#[cfg(test)]
mod tests {
    use crate::{Answer, Level, Limit, Limits, Rules, solve};

    #[test]
    fn joining_them_is_within_the_limits() {
        let maze = format!("0a{}1", "A".repeat(100_000)).parse().unwrap();
        let level = Level::new(maze, &Rules::new().all_consumable().wide_doors(["a"])).unwrap();
        let limit = |limits: Limits| match solve(&level, &limits) {
            Answer::Unknown(unknown) => Some(unknown.limit),
            _ => None,
        };
        assert_eq!(limit(Limits::new().max_memory(100_000)), Some(Limit::Memory));
        assert_eq!(limit(Limits::new().timeout(std::time::Duration::ZERO)), Some(Limit::Time));
    }
}
