//! The table of engines for `solve`. Each row says why it stands where it does.

use crate::base::{Budget, Limit, Stop};
use crate::classic::choice::{Method, Survey};
use crate::classic::thresholds::Thresholds;
use crate::classic::waypoints::Waypoints;
use crate::classic::{arrows_and_portals, greedy};
use crate::game::Compiled;
use crate::prove::job::{Job, Outcome, Shortest};
use crate::prove::layered::{BreadthFirst, astar};
use crate::prove::portfolio::{self, Engine};
use crate::prove::real_routes::note_win;
use crate::prove::sokoban::Sokoban;
use crate::prove::{Unknown, general, landmarks, race};
use crate::task::{KeyTask, Task, code};

/// For a method that another can take over from. The patience is worth a few milliseconds.
const IMPATIENT: Thresholds = Thresholds { patience: 1 << 18, ..Thresholds::DEFAULT };
/// After this much work a real route is worth looking for, in case a limit comes first.
const PATIENCE: u64 = 1 << 24;
/// So few layers take no longer to search than the clever engines take to set up.
const FEW_LAYERS: usize = 16;
/// On so few cells, no attempt that may fail is worth setting up.
const SMALL: u64 = 1 << 10;

/// A task whose start is not won.
pub(super) struct Case<'a> {
    /// `None` for a relaxation, which only the classic engines can take.
    compiled: Option<&'a Compiled<'a>>,
    classic: Option<Survey<'a>>,
    /// A key task that relaxes one which is none, or whose keys are spent.
    relaxed: Option<KeyTask<'a>>,
    /// The plain search, as far as an earlier row took it.
    plain: Option<BreadthFirst<'a>>,
    wants_route: bool,
    known: &'a mut Unknown,
}

impl<'a> Case<'a> {
    pub const ENGINES: [Engine<Self, Option<Shortest>>; 16] = [
        // With breaks enough to cross the maze, walls may not matter, and counting breaks is dear.
        Engine {
            name: "walls as floor",
            is_exact: |case| {
                let is_plain = case.compiled.is_some_and(|it| !it.level.maze.has_things());
                is_plain && case.keyed(|task| task.breaks > 0)
            },
            is_promising: |case| {
                case.keyed(|task| task.breaks >= (task.rows() + task.columns()) as u64)
            },
            ration: None,
            run: Self::without_walls,
        },
        // The exit may be near, and then a flood from each of many keys would be wasted.
        Engine {
            name: "bit-parallel, for a near exit",
            is_exact: |case| case.takes(Method::BitParallel),
            is_promising: |case| case.survey().has_dear_floods() && !case.survey().is_winding,
            ration: Some(|case| (1 + case.survey().keys / 32) * case.survey().cells),
            run: |case, budget| case.by(Method::BitParallel, IMPATIENT, budget),
        },
        // Keys only help, so a route is an order of keys. With several walkers or many kinds, no
        // search of every key set can take over.
        Engine {
            name: "key orders",
            is_exact: Self::takes_key_orders,
            is_promising: |case| case.survey().needs_key_orders(),
            ration: None,
            run: Self::by_key_orders,
        },
        // They are quickest unless keys are many. Doors can make them flood for every key and key
        // set, so they give way after about as much work as the rows below could take.
        Engine {
            name: "key orders, for a few keys",
            is_exact: Self::takes_key_orders,
            is_promising: |case| case.survey().has_few_keys(),
            ration: Some(|case| (4 + case.survey().key_sets / 4) * case.survey().cells),
            run: |case, budget| case.by(case.survey().key_order, IMPATIENT, budget),
        },
        // A winding maze has few junctions, unless its keys keep it from folding.
        Engine {
            name: "junctions",
            is_exact: |case| case.takes(Method::Junctions),
            is_promising: |case| case.survey().is_winding,
            ration: Some(|case| {
                (4 + case.survey().key_sets.min(1 << 12) / 32) * case.survey().cells
            }),
            run: |case, budget| case.by(Method::Junctions, IMPATIENT, budget),
        },
        // Breaking walls is quickest 64 cells at a time, unless the front is too thin to fill a word.
        Engine {
            name: "bit-parallel, with breaks",
            is_exact: |case| case.takes(Method::BitParallel),
            is_promising: |case| case.survey().waypoints.task.breaks > 0,
            ration: Some(|_| u64::MAX),
            run: |case, budget| case.by(Method::BitParallel, IMPATIENT, budget),
        },
        Engine {
            name: "single cells, with breaks",
            is_exact: |case| case.takes(Method::BreadthFirst),
            is_promising: |case| case.survey().waypoints.task.breaks > 0,
            ration: Some(|_| u64::MAX),
            run: |case, budget| case.by(Method::BreadthFirst, IMPATIENT, budget),
        },
        // Its work is bounded by the cells times the key sets.
        Engine {
            name: "bit-parallel",
            is_exact: |case| case.takes(Method::BitParallel),
            is_promising: |_| true,
            ration: None,
            run: |case, budget| case.by(Method::BitParallel, Thresholds::DEFAULT, budget),
        },
        // With only one way for the crates to end, a search from both ends meets far fewer states.
        Engine {
            name: "pushing and pulling",
            is_exact: |case| case.compiled.is_some_and(|it| it.key_task.is_none()),
            is_promising: |_| true,
            ration: None,
            run: Self::by_pushing_and_pulling,
        },
        // The goal may be near, and then any pass over the whole maze would be wasted.
        Engine {
            name: "plain search, for a near goal",
            is_exact: |case| case.compiled.is_some(),
            is_promising: |_| true,
            ration: None,
            run: |case, budget| {
                let plain = case.take_plain(budget)?;
                let end = budget.work_done() + case.cells() / 4;
                case.go_on(plain, |_, budget| budget.work_done() < end, budget)
            },
        },
        // A few arrows, portals and things in the way need not turn off the classic engines.
        Engine {
            name: "classic, then replayed",
            is_exact: |case| {
                case.classic.is_none() && case.kept_keys().is_some_and(arrows_and_portals::accepts)
            },
            is_promising: |case| case.cells() > SMALL,
            ration: Some(|case| 32 * case.cells()),
            run: |case, budget| {
                case.with_kept_keys(budget, |task, keyed, is_relaxed, job| {
                    arrows_and_portals::search(task, keyed, is_relaxed, solve_classic, job)
                })
            },
        },
        // With a few keys, a flood from each says which states to leave alone. The plain search has
        // no fewer states than the cells.
        Engine {
            name: "A* over cells",
            is_exact: |case| case.kept_keys().is_some_and(astar::accepts),
            is_promising: |case| match case.relaxed {
                Some(_) => case.cells() > SMALL,
                None => case.keyed(|task| task.key_kinds != 0),
            },
            ration: Some(|case| if case.relaxed.is_some() { 48 } else { 128 } * case.cells()),
            run: |case, budget| case.with_kept_keys(budget, astar::search),
        },
        Engine {
            name: "plain search, for a few layers",
            is_exact: |case| case.compiled.is_some(),
            is_promising: |_| true,
            ration: None,
            run: |case, budget| {
                let plain = case.take_plain(budget)?;
                case.go_on(plain, |plain, _| plain.layers() <= FEW_LAYERS, budget)
            },
        },
        // Nothing shuts, so bounds from the keys and doors that every route needs hold. Neither this
        // nor the next has a bound on its work, so the plain search runs beside them to give one.
        Engine {
            name: "landmarks",
            is_exact: |case| case.keyed(|_| true),
            is_promising: |_| true,
            ration: None,
            run: |case, budget| {
                let (plain, task) = (case.take_plain(budget)?, case.key_task()?);
                race::run(
                    plain,
                    |job, turn| landmarks::search(task, job, turn),
                    &mut case.job(budget),
                )
            },
        },
        Engine {
            name: "A* over actions",
            is_exact: |case| case.compiled.is_some(),
            is_promising: |_| true,
            ration: None,
            run: |case, budget| {
                let task = case.task(budget)?;
                // An action then costs few steps' work, and the plain search has no edge.
                if case.cells() <= SMALL {
                    return general::search(task, &mut case.job(budget), &mut race::alone);
                }
                let plain = case.take_plain(budget)?;
                race::run(
                    plain,
                    |job, turn| general::search(task, job, turn),
                    &mut case.job(budget),
                )
            },
        },
        // It runs only where the row above is forbidden, and makes every row one that can be spared.
        Engine {
            name: "plain search",
            is_exact: |case| case.compiled.is_some(),
            is_promising: |_| true,
            ration: None,
            run: |case, budget| {
                let plain = case.take_plain(budget)?;
                case.go_on(plain, |_, _| true, budget)
            },
        },
    ];

    pub fn new(
        compiled: &'a Compiled<'a>,
        wants_route: bool,
        known: &'a mut Unknown,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        // Several walkers who share breaks and keys fit no classic engine.
        let fits =
            |task: &&KeyTask| task.starts.len() == 1 || task.breaks == 0 || task.key_kinds == 0;
        let waypoints = compiled.classic().filter(fits).map(|task| Waypoints::new(task, budget));
        let classic = waypoints.transpose()?.map(Survey::new);
        let relaxed = match &compiled.key_task {
            Some(task) => (!task.keeps_keys()).then(|| task.clone().with_keys_kept()),
            None => compiled.task(budget)?.relax(budget)?,
        };
        Ok(Self { compiled: Some(compiled), classic, relaxed, plain: None, wants_route, known })
    }

    pub fn solve(&mut self, budget: &mut Budget) -> Outcome {
        portfolio::run(&Self::ENGINES, self, budget)
    }

    fn job<'j, 'l>(&'j mut self, budget: &'j mut Budget<'l>) -> Job<'j, 'l> {
        Job { budget, wants_route: self.wants_route, known: self.known }
    }

    fn task(&self, budget: &mut Budget) -> Result<&'a Task, Stop> {
        self.compiled.ok_or(Stop::Declined)?.task(budget)
    }

    fn key_task(&self) -> Result<&'a KeyTask<'a>, Stop> {
        self.compiled.and_then(|it| it.key_task.as_ref()).ok_or(Stop::Declined)
    }

    /// The key task or its relaxation, whichever keeps its keys.
    fn kept_keys(&self) -> Option<&KeyTask<'a>> {
        self.relaxed.as_ref().or(self.key_task().ok())
    }

    fn with_kept_keys(
        &mut self,
        budget: &mut Budget,
        engine: impl FnOnce(&Task, &KeyTask, bool, &mut Job) -> Outcome,
    ) -> Outcome {
        let (task, keyed) =
            (self.task(budget)?, self.relaxed.as_ref().map_or(self.key_task(), Ok)?);
        let job = &mut Job { budget, wants_route: self.wants_route, known: self.known };
        engine(task, keyed, self.relaxed.is_some(), job)
    }

    /// Whether it is a key task, and one like this.
    fn keyed(&self, is_so: fn(&KeyTask) -> bool) -> bool {
        self.key_task().is_ok_and(is_so)
    }

    fn cells(&self) -> u64 {
        self.compiled.map_or(0, |compiled| compiled.level.maze.codes().len() as u64)
    }

    fn takes(&self, method: Method) -> bool {
        self.classic.as_ref().is_some_and(|survey| method.accepts(&survey.waypoints))
    }

    fn takes_key_orders(&self) -> bool {
        self.classic.as_ref().is_some_and(|survey| self.takes(survey.key_order))
    }

    fn survey(&self) -> &Survey<'a> {
        self.classic.as_ref().expect("a classic engine is exact only on a classic task")
    }

    fn by(&mut self, method: Method, thresholds: Thresholds, budget: &mut Budget) -> Outcome {
        let survey = self.classic.as_ref().ok_or(Stop::Declined)?;
        let job = &mut Job { budget, wants_route: self.wants_route, known: self.known };
        method.run(&survey.waypoints, thresholds, job)
    }

    fn by_key_orders(&mut self, budget: &mut Budget) -> Outcome {
        let Survey { waypoints, key_order, cells, .. } =
            self.classic.as_ref().ok_or(Stop::Declined)?;
        // These floods alone may outlast the timeout, and the user should not be left with nothing.
        if *key_order == Method::KeyOrderOnBlocks
            && budget.has_deadline()
            && waypoints.portals.is_empty()
            && let Some(Some(route)) =
                budget.attempt(8 * cells, |it| greedy::route(waypoints, it))?
        {
            self.known.offer(waypoints.task, &route);
        }
        self.by(*key_order, Thresholds::DEFAULT, budget)
    }

    fn by_pushing_and_pulling(&mut self, budget: &mut Budget) -> Outcome {
        let (task, known) = (self.task(budget)?, &mut *self.known);
        let mut patience = budget.work_done() + PATIENCE;
        let tell = &mut |lower_bound: u64, budget: &mut Budget| {
            known.lower_bound = known.lower_bound.max(lower_bound);
            if known.best_route.is_none() && budget.work_done() > patience {
                budget.attempt(patience / 4, |it| note_win(task, known, &mut race::alone, it))?;
                patience = patience.saturating_mul(4);
            }
            Ok(())
        };
        Ok(Sokoban::new(task).ok_or(Stop::Declined)?.route(tell, budget)?.map(Into::into))
    }

    /// A search that was stopped is never put back, so none is run on from half a step.
    fn take_plain(&mut self, budget: &mut Budget) -> Result<BreadthFirst<'a>, Stop> {
        self.plain.take().map_or_else(|| BreadthFirst::new(self.task(budget)?, budget), Ok)
    }

    fn go_on(
        &mut self,
        mut plain: BreadthFirst<'a>,
        goes_on: impl Fn(&BreadthFirst, &Budget) -> bool,
        budget: &mut Budget,
    ) -> Outcome {
        let answer = plain.run_while(goes_on, &mut self.job(budget))?;
        self.plain = answer.is_none().then_some(plain);
        answer.ok_or(Stop::Declined)
    }

    /// It declines if the route that this gives breaks too many.
    fn without_walls(&mut self, budget: &mut Budget) -> Outcome {
        let level = self.compiled.ok_or(Stop::Declined)?.level;
        let (maze, mut known) = (&level.maze, Unknown::from(Limit::Time));
        let outcome = budget.scope(|budget| {
            budget.take(maze.codes().len())?;
            let mut bare = level.with_breaks(Some(0));
            bare.maze.remove_walls();
            let job = &mut Job { budget, wants_route: true, known: &mut known };
            super::search(&Compiled::new(&bare, job.budget)?, job)
        });
        self.known.lower_bound = known.lower_bound;
        let Some(route) = outcome?.and_then(|shortest| shortest.route) else { return Ok(None) };
        let is_wall = |&at: &_| maze.codes()[maze.cell(at)] == code::WALL;
        if route.cells(maze).skip(1).filter(is_wall).count() as u64 > level.breaks {
            return Err(Stop::Declined);
        }
        Ok(Some(route.into()))
    }
}

pub(super) fn solve_classic(waypoints: Waypoints, job: &mut Job) -> Outcome {
    let (classic, wants_route) = (Some(Survey::new(waypoints)), job.wants_route);
    Case { compiled: None, classic, relaxed: None, plain: None, wants_route, known: job.known }
        .solve(job.budget)
}
