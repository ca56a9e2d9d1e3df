//! A game that its author gives as code. The general searches solve and check it.

mod graph;
#[cfg(test)]
mod tests;

use std::fmt;
use std::hash::Hash;

use crate::base::{Budget, Stop};
use crate::search::{AllStates, dead_end, shortest_path};
use crate::{Answer, Distance, Limit, Limits, Unknown, Verdict};
use graph::{Explorer, Graph, START};

/// Any game of one player, as states and moves. Each move is a step, and play ends in a won state.
///
/// A search asks about each state once. It stores states whole and compares them with `==`, so its
/// answer is exact. If it needs endlessly many, it ends at a limit.
///
/// ```
/// use keymaze::{Answer, Game, Limits, Verdict};
///
/// /// Count from 1 to exactly 10.
/// struct Count;
///
/// impl Game for Count {
///     type State = u32;
///     type Move = &'static str;
///
///     fn start(&self) -> u32 {
///         1
///     }
///     fn moves(&self, &n: &u32) -> impl IntoIterator<Item = (&'static str, u32)> {
///         if n < 10 { vec![("add 3", n + 3), ("double", 2 * n)] } else { Vec::new() }
///     }
///     fn is_won(&self, &n: &u32) -> bool {
///         n == 10
///     }
/// }
///
/// assert_eq!(Count.solve(&Limits::new()).map(|moves| moves.len()), Answer::Solved(3));
/// assert_eq!(Count.check(&Limits::new()).verdict, Verdict::SoftLock);
/// ```
pub trait Game: Sized {
    /// All that play can change.
    type State: Clone + Eq + Hash;
    /// What names a move in an answer.
    type Move: Clone;

    /// The state before the first move.
    fn start(&self) -> Self::State;

    /// Each legal move, with the state that it leads to. It is never asked of a won state.
    fn moves(&self, state: &Self::State) -> impl IntoIterator<Item = (Self::Move, Self::State)>;

    /// Whether play ends here with a win.
    fn is_won(&self, state: &Self::State) -> bool;

    /// The bytes that a state owns on the heap, for [`Limits::max_memory`] to count.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Finds the moves of a shortest win.
    fn solve(&self, limits: &Limits) -> Answer<Vec<Self::Move>> {
        let (budget, mut lower_bound) = (&mut Budget::new(limits), 0);
        let win = Explorer::new(self, limits)
            .and_then(|mut explorer| shortest_win(&mut explorer, &mut lower_bound, budget));
        match win {
            Ok(Some(moves)) => Answer::Solved(moves),
            Ok(None) => Answer::Unsolvable,
            Err(limit) => Answer::Unknown(Unknown { lower_bound, ..limit.into() }),
        }
    }

    /// Proves whether the game can be won, and whether it can be lost for good.
    fn check(&self, limits: &Limits) -> GameReport<Self::Move> {
        let mut report =
            GameReport { verdict: Verdict::Unknown, route: None, soft_lock: None, limit: None };
        report.limit = fill_in(&mut report, self, limits).err();
        report
    }

    /// Finds the fewest steps to a win from every state that play can reach.
    ///
    /// # Errors
    /// The limit that was reached.
    fn distances(&self, limits: &Limits) -> Result<GameDistances<Self::State, Self::Move>, Limit> {
        let mut explorer = Explorer::new(self, limits)?;
        let table = AllStates::new(&mut explorer, &START, &mut Budget::new(limits))?;
        Ok(GameDistances { graph: explorer.graph, table })
    }
}

/// What [`Game::check`] proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameReport<Move> {
    /// Whether the game can be won, and whether it can be lost.
    pub verdict: Verdict,
    /// A shortest win, which can be known while the verdict is not. `None` if there is none, or it
    /// is past a limit.
    pub route: Option<Vec<Move>>,
    /// A shortest way to lose a winnable game; its last move is the one that loses. `None` likewise.
    pub soft_lock: Option<Vec<Move>>,
    /// The limit that left any of these unknown.
    pub limit: Option<Limit>,
}

fn shortest_win<G: Game>(
    explorer: &mut Explorer<G>,
    lower_bound: &mut u64,
    budget: &mut Budget,
) -> Result<Option<Vec<G::Move>>, Stop> {
    let is_won = |it: &Explorer<G>, state: &_, _: &mut Budget| Ok(it.graph.is_won(state));
    let path = shortest_path(explorer, &START, is_won, lower_bound, budget)?;
    Ok(path.map(|path| explorer.graph.labels(&path)))
}

/// Each part stands if a limit cuts a later one short.
fn fill_in<G: Game>(
    report: &mut GameReport<G::Move>,
    game: &G,
    limits: &Limits,
) -> Result<(), Limit> {
    let (explorer, budget) = (&mut Explorer::new(game, limits)?, &mut Budget::new(limits));
    report.route = shortest_win(explorer, &mut 0, budget)?;
    if report.route.is_none() {
        report.verdict = Verdict::Unsolvable;
    } else if dead_end(explorer, &START, &mut false, budget)?.is_none() {
        report.verdict = Verdict::Ok;
    } else {
        report.verdict = Verdict::SoftLock;
        let table = AllStates::new(explorer, &START, budget)?;
        let is_lost = |_: &_, state: &_, _: &mut Budget| Ok(steps_to_win(&table, state).is_none());
        let path = shortest_path(explorer, &START, is_lost, &mut 0, budget)?;
        report.soft_lock = path.map(|path| explorer.graph.labels(&path));
    }
    Ok(())
}

fn steps_to_win(table: &AllStates, state: &[u64; 1]) -> Option<u64> {
    table.moves_to_win[table.states.find(state)?].map(u64::from)
}

/// The distance of every state of a game, made by [`Game::distances`].
pub struct GameDistances<State, Move> {
    graph: Graph<State, Move>,
    table: AllStates,
}

impl<State: Eq + Hash, Move: Clone> GameDistances<State, Move> {
    /// How many states play can reach.
    pub fn states(&self) -> usize {
        self.table.states.len()
    }

    /// How far a state is from a win.
    pub fn at(&self, state: &State) -> Distance {
        let Some(number) = self.graph.number(state) else { return Distance::Unreachable };
        steps_to_win(&self.table, &number).map_or(Distance::Lost, Distance::Steps)
    }

    /// Every move that begins a shortest win from a state. A won, lost or unreachable one has none.
    pub fn best_moves(&self, state: &State) -> Vec<Move> {
        let Some(number) = self.graph.number(state) else { return Vec::new() };
        let Some(steps @ 1..) = steps_to_win(&self.table, &number) else { return Vec::new() };
        let edges = self.graph.edges_from(&number);
        let best = edges.filter(|(_, next)| steps_to_win(&self.table, next) == Some(steps - 1));
        self.graph.labels(&best.map(|(edge, _)| edge).collect::<Vec<_>>())
    }
}

impl<State, Move> fmt::Debug for GameDistances<State, Move> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameDistances")
            .field("states", &self.table.states.len())
            .finish_non_exhaustive()
    }
}
