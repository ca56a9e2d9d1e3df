//! A route as it is played, cut into stages wherever it changes the level.

use std::ops::Range;

use crate::game::Game;
use crate::game::play_move;
use crate::maze::Cell;
use crate::task::{AT_REST, CounterId, Event, Play, State};
use crate::{Direction, Error, Move, Route};

pub(super) const MAX_EDGES: usize = 10_000_000;
/// The last stage takes all the rest.
pub(super) const MAX_STAGES: usize = 4096;

/// From one cell to the next. A move is one edge, or with a slide several.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub walker: usize,
    pub direction: Direction,
    pub from: Cell,
    /// The cell stepped onto, or used.
    pub onto: Cell,
    /// Where the walker then stands.
    pub to: Cell,
    /// The walker used the cell, and stayed.
    pub is_use: bool,
    /// In a side view, the number of the jump or fall that it is part of, from 1. Otherwise 0.
    pub flight: u32,
}

impl Edge {
    /// Whether `next` carries on without a break: the same walker, from the same cell.
    pub fn leads_to(&self, next: &Self) -> bool {
        self.walker == next.walker && self.onto == next.from
    }

    pub fn is_jump(&self) -> bool {
        self.onto != self.to && !self.is_use
    }
}

/// A part of the route, as indices into its moves and into the lists of its [`Walk`].
#[derive(Clone, Debug, Default)]
pub(super) struct Stage {
    /// Only a route without moves has an empty stage.
    pub moves: Range<usize>,
    pub edges: Range<usize>,
    pub events: Range<usize>,
    /// The key, switch or plate that its last move changes.
    pub target: Option<CounterId>,
}

pub(super) struct Walk<'a> {
    game: &'a Game<'a>,
    route: &'a Route,
    pub edges: Vec<Edge>,
    /// For each legal move, the number of edges up to its end.
    pub move_ends: Vec<u32>,
    /// What the edges do not show, each with the index of its edge.
    pub events: Vec<(usize, Event)>,
    /// Never empty.
    pub stages: Vec<Stage>,
    pub end: Play,
    /// The first move that could not be made.
    pub refused: Option<Move>,
}

/// Whether an event alters what a walker can reach. Floor that crumbles behind one does not.
pub(super) fn is_change(event: &Event) -> bool {
    !matches!(
        event,
        Event::Moved { .. }
            | Event::Used(_)
            | Event::Jumped { .. }
            | Event::Changed { thing: "crumble", .. }
    )
}

impl<'a> Walk<'a> {
    /// Plays a route up to its first bad move. A broken wall ends a stage only if `counts_breaks`.
    pub fn play(game: &'a Game<'a>, route: &'a Route, counts_breaks: bool) -> Result<Self, Error> {
        let (edges, move_ends, events) = Default::default();
        let (stages, end) = (vec![Stage::default()], game.start.clone().into());
        let mut walk = Self { game, route, edges, move_ends, events, stages, end, refused: None };
        let (mut is_over, mut pushed_to, mut flights) = (false, None, 1);
        for next in route.moves() {
            let was_at_rest = game.pose(&walk.end.state) == AT_REST;
            if play_move(game, &mut walk.end, next).is_err() {
                walk.refused = Some(next);
                break;
            }
            let push = walk.end.events.iter().find_map(|event| match *event {
                Event::Pushed { from, to } => Some([from, to]),
                _ => None,
            });
            // Pushes in a row are one stage.
            is_over |= pushed_to.is_some() && pushed_to != push.map(|push| push[0]);
            flights += u32::from(was_at_rest);
            let is_on_foot = was_at_rest && game.pose(&walk.end.state) == AT_REST;
            walk.add_move(
                next,
                if is_on_foot { 0 } else { flights },
                is_over && walk.stages.len() < MAX_STAGES,
            )?;
            pushed_to = push.map(|push| push[1]);
            is_over = walk.stages.last().is_some_and(|stage| stage.target.is_some())
                || walk.end.events.iter().any(|event| match event {
                    Event::Pushed { .. } => false,
                    Event::Changed { thing: "wall", .. } => counts_breaks,
                    event => is_change(event),
                });
        }
        Ok(walk)
    }

    /// Notes the move that was just made.
    fn add_move(&mut self, made: Move, flight: u32, begins_stage: bool) -> Result<(), Error> {
        let Self { game, edges, move_ends, events, stages, end, .. } = self;
        if begins_stage {
            let [moves, edges, events] = [move_ends.len(), edges.len(), events.len()].map(|n| n..n);
            stages.push(Stage { moves, edges, events, target: None });
        }
        let (Move { walker, direction }, first) = (made, edges.len());
        let (cell, mut target) = (game.counters.walker(&end.state, walker), None);
        let edge = |direction, from, onto, to| Edge {
            walker,
            direction,
            from,
            onto,
            to,
            is_use: to != onto,
            flight,
        };
        for &event in &end.events {
            let last = edges.len().saturating_sub(1).max(first);
            match event {
                Event::Moved { from, to, way } => edges.push(edge(way, from, to, to)),
                Event::Used(onto) => edges.push(edge(direction, cell, onto, cell)),
                Event::Jumped { to, .. } => edges[last].to = to,
                Event::Restarted(_) => {
                    (edges[last].to, target) = (cell, None);
                    events.push((last, event));
                }
                _ => events.push((last, event)),
            }
            if let Event::Took { kind: id, .. }
            | Event::Opened { kind: id, .. }
            | Event::Switched { name: id, .. } = event
            {
                // A switch goes by the name that it turns on, which it reports last.
                target = Some(id);
            }
        }
        if edges.len() > MAX_EDGES {
            let message = format!("the route slides past a picture's limit of {MAX_EDGES} cells");
            return Err(Error::new(message));
        }
        move_ends.push(edges.len() as u32);
        let plate = game.operators_at(cell).filter_map(|it| it.sensor).find(|it| it.walkers);
        let stage = stages.last_mut().expect("a walk has a stage");
        stage.target = target.or(plate.map(|plate| plate.counter));
        (stage.moves.end, stage.edges.end) = (move_ends.len(), edges.len());
        stage.events.end = events.len();
        Ok(())
    }

    /// Plays it again, and shows the start and what each move leaves, with the moves made so far.
    pub fn replay(&self, mut visit: impl FnMut(usize, &Play)) {
        let mut play = Play::from(self.game.start.clone());
        visit(0, &play);
        for (index, next) in self.route.moves().take(self.move_ends.len()).enumerate() {
            play_move(self.game, &mut play, next).expect("the move was legal before");
            visit(index + 1, &play);
        }
    }

    /// Shows the start, and a state wherever the keys, switches or breaks may change, with the edges
    /// walked so far. Partway through a slide, only those parts of the state are up to date.
    pub fn replay_counts(&self, mut visit: impl FnMut(usize, &State)) {
        let (game, mut partway) = (self.game, Play::from(self.game.start.clone()));
        let mut by_edge = self.events.chunk_by(|one, next| one.0 == next.0).peekable();
        self.replay(|moves, play| {
            let end = self.edges_in(moves);
            while let Some(events) = by_edge.next_if(|events| events[0].0 + 1 < end) {
                for &(_, event) in events {
                    if let Event::Opened { kind, cost, .. } = event {
                        partway.state.add(game.counters.all[kind].spent, cost);
                    }
                }
                let edge = self.edges[events[0].0];
                game.arrive(&mut partway, edge.onto);
                if edge.is_jump() {
                    game.arrive(&mut partway, edge.to);
                }
                // Only a move's first edge can break a wall.
                partway.state.set(game.breaks_used, play.state.get(game.breaks_used));
                visit(events[0].0 + 1, &partway.state);
            }
            by_edge.next_if(|events| events[0].0 < end);
            if moves == 0 || play.events.len() > 1 {
                visit(end, &play.state);
                partway = play.state.clone().into();
            }
        });
    }

    /// The edges of so many moves from the start.
    pub fn edges_in(&self, moves: usize) -> usize {
        moves.checked_sub(1).map_or(0, |last| self.move_ends[last] as usize)
    }

    pub fn edges_of(&self, stage: &Stage) -> &[Edge] {
        &self.edges[stage.edges.clone()]
    }

    /// The edges of these stages.
    pub fn span(&self, stages: Range<usize>) -> Range<usize> {
        self.stages[stages.start].edges.start..self.stages[stages.end - 1].edges.end
    }

    /// The events of these stages.
    pub fn events_of(&self, stages: Range<usize>) -> &[(usize, Event)] {
        &self.events[self.stages[stages.start].events.start..self.stages[stages.end - 1].events.end]
    }
}
