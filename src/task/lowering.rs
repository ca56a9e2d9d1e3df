//! Whether a task is a [`KeyTask`], however its level was written.
//!
//! An operator that does nothing is floor, and so is a cut arc that led only into a wall. A switch
//! that is never turned off is a key, and a guard that asks for one such counter is its door. The
//! cells, the arcs that can be walked and so the routes are the same in both tasks.
//!
//! Many other tasks have a *relaxation* that is one: all that only ever gets in a walker's way is
//! left out, and no key is spent. Each real route is then a route of the relaxation too.

use super::operator::{Does, does};
use super::{
    Code, Cost, CounterId, EVERY_WAY, Effect, Formula, Goal, KeyTask, Kind, Role, Sort, Stack,
    Task, Test, WideDoors, bits, code,
};
use crate::base::{Budget, Stop};

impl Task {
    /// A kind of the result has its counter's number. Its wide doors are left for the caller to set.
    pub fn lower(&self, budget: &mut Budget) -> Result<Option<KeyTask<'static>>, Stop> {
        if self.counters.crates.exists() { Ok(None) } else { self.key_task(false, budget) }
    }

    pub fn relax(&self, budget: &mut Budget) -> Result<Option<KeyTask<'static>>, Stop> {
        Ok(self.key_task(true, budget)?.map(KeyTask::with_keys_kept))
    }

    fn key_task(
        &self,
        relaxes: bool,
        budget: &mut Budget,
    ) -> Result<Option<KeyTask<'static>>, Stop> {
        if self.win.is_some() || self.facts.is_opaque {
            return Ok(None);
        }
        let code_of =
            |stack| self.code_of(stack).or_else(|| self.left_out(stack).filter(|_| relaxes));
        let by_stack: Option<Vec<Code>> = self.stacks.iter().map(code_of).collect();
        let Some(by_stack) = by_stack else { return Ok(None) };
        // The common stacks are numbered as their codes.
        let mut codes = budget.with_capacity(self.arcs.places)?;
        codes.extend_from_slice(&self.stack_numbers);
        budget.work(self.furnished.len())?;
        self.furnished().for_each(|cell| codes[cell] = by_stack[self.stack_number(cell)]);

        let is_shut =
            |tile: Code| tile == code::OUTSIDE || (tile == code::WALL && self.breaks == 0);
        let (mut keys, mut portals) = (Vec::new(), Vec::new());
        for cell in self.furnished() {
            let (around, mut cuts) =
                (self.arcs.neighbours(cell), bits(self.stack(cell).cuts.into()));
            if !relaxes && !cuts.all(|side| is_shut(codes[around[side]])) && !is_shut(codes[cell]) {
                return Ok(None);
            }
            if code::is_key(codes[cell]) {
                budget.push(&mut keys, cell)?;
            } else if codes[cell] == code::PORTAL {
                let twin = self.jump(cell).map_or(cell, |jump| jump.0);
                if twin == cell || self.jump(twin).is_none_or(|back| back.0 != cell) {
                    return Ok(None);
                }
                budget.push(&mut portals, [cell, twin])?;
            }
        }
        if self.walkers(&self.start).any(|start| codes[start] != code::FLOOR) {
            return Ok(None);
        }
        let kinds = |of: fn(Code) -> u64| by_stack.iter().fold(0, |all, &tile| all | of(tile));
        let (mut held_keys, mut consumable) = (Vec::new(), 0);
        for id in 0..self.counters.all.len().min(64) {
            let held =
                if self.facts.is_monotone[id] { self.counters.count(&self.start, id) } else { 0 };
            held_keys.extend((0..held).map(|_| id as Kind));
            consumable |= u64::from(self.counters.all[id].is_spent) << id;
        }
        Ok(Some(KeyTask {
            arcs: self.arcs,
            codes: codes.into(),
            starts: self.walkers(&self.start).collect(),
            exits: self.exits.clone().into(),
            keys: keys.into(),
            portals,
            has_one_way: by_stack.iter().any(|&tile| code::arrow(tile).is_some()),
            key_kinds: kinds(code::key_in),
            door_kinds: kinds(code::door_in),
            goal: match (self.needs_exit, self.wanted.len()) {
                (true, 0) => Goal::Exit,
                (true, _) => Goal::KeysAndExit,
                (false, _) => Goal::Keys,
            },
            wanted: self.wanted.iter().fold(0, |all, kind| all | 1 << kind),
            breaks: self.breaks,
            consumable,
            held: held_keys.iter().fold(0, |all, kind| all | 1 << kind),
            held_keys: held_keys.into(),
            wide_doors: WideDoors::default(),
        }))
    }

    /// The one tile that does all that a stack does, but for its cuts.
    fn code_of(&self, stack: &Stack) -> Option<Code> {
        let pieces = self.pieces_of(stack).iter().filter(|piece| piece.does & !does::CUT != 0);
        let mut others = pieces.filter(|piece| piece.does != does::END_PLAY);
        let is_exit = stack.does & does::END_PLAY != 0;
        let Some(piece) = others.next() else {
            return Some(if is_exit { code::EXIT } else { code::FLOOR });
        };
        let operator = self.operator(piece);
        if others.next().is_some() {
            return None;
        }
        if piece.does & !does::SPEND == does::GUARD {
            let kind = match operator.guard.as_ref()?.condition {
                Formula::Test(Test::AtLeast(id, 1)) => id,
                Formula::Test(Test::All(id)) if self.counters.all[id].sort == Sort::Switch => id,
                _ => return None,
            };
            // Every door of a kind spends one key and stays open, or none spends any.
            let cost = self.counters.all[kind].is_spent.then_some(Cost::Keys(kind, 1));
            let is_door = operator.cost == cost && piece.flag.exists() == cost.is_some();
            let first = if is_exit { code::LOCKED_EXIT } else { code::DOOR };
            return self.as_kind(kind).filter(|_| is_door).map(|kind| first + kind);
        }
        let one = Stack::new(0..0, &[*piece], &self.operators, false);
        match (piece.does, one.role, &operator.effects[..]) {
            _ if is_exit => None,
            (_, _, [Effect::Gain(_, 2..)]) => None,
            (does::CHANGE, _, [effect]) => self.as_kind(effect.counter()).map(|it| code::KEY + it),
            _ if piece.flag.exists() => None,
            (does::BAR, ..) if one.no_entering == EVERY_WAY && self.breaks == 0 => Some(code::WALL),
            (does::BAR, Role::Wall, _) => Some(code::OUTSIDE),
            (does::BAR, Role::Arrow(way), _) => Some(code::ONE_WAY + way as Code),
            (does::BREAK, ..) => Some(code::WALL),
            (does::JUMP, ..) => Some(code::PORTAL),
            _ => None,
        }
    }

    /// What is left of a stack that gives no key, and moves no walker.
    fn left_out(&self, stack: &Stack) -> Option<Code> {
        const HINDERS: Does = does::BAR
            | does::CUT
            | does::GUARD
            | does::GUARD_AN_EDGE
            | does::SPEND
            | does::COLLAPSE
            | does::BE_USED;
        let mut effects = self.pieces_of(stack).iter().flat_map(|it| &self.operator(it).effects);
        if effects.any(|effect| self.facts.is_monotone[effect.counter()]) {
            return None;
        }
        match stack.does & !(HINDERS | does::CHANGE | does::SENSE) {
            0 => Some(code::FLOOR),
            does::END_PLAY => Some(code::EXIT),
            _ => None,
        }
    }

    fn as_kind(&self, id: CounterId) -> Option<Kind> {
        (id < 64 && self.facts.is_monotone[id]).then_some(id as Kind)
    }
}
