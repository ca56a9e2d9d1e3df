//! Thin mazes as a graph of corridors: a core, with trees hanging off it.
//!
//! Taking leaves off the graph until none is left proves which parts are trees. There, the way
//! between two nodes is unique and distances are sums. Only the core, which holds the starts and
//! every loop, is searched. A maze without loops has almost no core; one full of loops is all core.

use std::hint::select_unpredictable;

use super::corridors::{Corridors, Edge};
use super::{Bridge, Distances, FAR, FloodCost, Measurement};
use crate::base::{Budget, Stop};
use crate::classic::reachability::Reachability;
use crate::classic::thresholds::Thresholds;
use crate::classic::waypoints::{Waypoint, Waypoints};
use crate::task::{Direction, Kinds, bits};

/// The best way found to a node.
#[derive(Clone, Copy)]
struct Label {
    steps: u32,
    doors: Kinds,
}

/// In a larger core, the steps next to its nodes say little, and spanning trees do better.
const SMALL_CORE: usize = 16;

const UNREACHED: Label = Label { steps: FAR, doors: 0 };

pub(in crate::classic) struct Graph<'a> {
    waypoints: &'a Waypoints<'a>,
    thresholds: Thresholds,
    pub corridors: Corridors,
    /// For a core node, its ways to other core nodes. For a tree node, its way to its parent.
    ways: Vec<u8>,
    in_core: Vec<bool>,
    core_size: usize,
    /// The tree nodes that lead to a waypoint, children before parents. The others have no edges.
    /// Each is given with the edge to its parent.
    branches: Vec<(u32, Edge)>,
    /// How far the search's horizon moves at a time: about one core edge.
    stride: u32,
    labels: Vec<Label>,
    /// For each node, the core node that its tree hangs from.
    anchors: Vec<u32>,
    /// Steps and a node. These two have room to spare, so that adding to them needs no branch.
    waiting: Vec<[u32; 2]>,
    due: Vec<u32>,
}

impl<'a> Graph<'a> {
    pub fn new(
        waypoints: &'a Waypoints<'a>,
        thresholds: Thresholds,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut corridors = Corridors::new(waypoints, budget)?;
        let (count, first_junction) =
            (corridors.nodes.len(), waypoints.exit() + waypoints.exits.len());
        let mut core_size = count;
        budget.work(count)?;
        let mut ways = budget.with_capacity(count)?;
        ways.extend(corridors.nodes.iter().map(|node| node.ways));
        let (mut in_core, mut branches) =
            (budget.filled(true, count)?, budget.with_capacity(count)?);
        for leaf in waypoints.walkers..count {
            let mut node = leaf;
            while node >= waypoints.walkers && in_core[node] && ways[node].is_power_of_two() {
                let (edges, up) = (&corridors.edges, ways[node].trailing_zeros() as usize % 4);
                let parent = edges[node][up].to as usize;
                let down =
                    bits(ways[parent].into()).find(|&way| edges[parent][way].to as usize == node);
                let down = down.expect("edges come in pairs");
                ways[parent] &= !(1 << down);
                (in_core[node], core_size) = (false, core_size - 1);
                if node < first_junction || corridors.nodes[node].ways != ways[node] {
                    branches.push((node as u32, edges[node][up]));
                } else {
                    corridors.unlink(parent, down);
                    corridors.unlink(node, up);
                }
                node = parent;
            }
        }
        let edges = &corridors.edges;
        let mut anchors = budget.with_capacity(count)?;
        anchors.extend(0..count as u32);
        for &(node, edge) in branches.iter().rev() {
            anchors[node as usize] = anchors[edge.to as usize];
        }
        let core_edges = (0..count).filter(|&node| in_core[node]).take(core_size.min(256));
        let core_edges =
            core_edges.flat_map(|node| bits(ways[node].into()).map(move |way| edges[node][way]));
        let (total, sampled) =
            core_edges.fold((0, 1), |(sum, n), edge| (sum + u64::from(edge.steps), n + 1));
        Ok(Self {
            waypoints,
            thresholds,
            stride: (total / sampled) as u32 + 4,
            ways,
            in_core,
            core_size,
            branches,
            labels: budget.filled(UNREACHED, count)?,
            anchors,
            waiting: Vec::new(),
            due: Vec::new(),
            corridors,
        })
    }

    fn nodes_of(&self, waypoint: Waypoint) -> std::ops::Range<usize> {
        waypoint..waypoint + self.waypoints.cells_of(waypoint).len()
    }

    fn edge_to_parent(&self, node: usize) -> Edge {
        self.corridors.edges[node][self.ways[node].trailing_zeros() as usize % 4]
    }

    fn nearest(&self, waypoint: Waypoint) -> Option<usize> {
        self.nodes_of(waypoint).min_by_key(|&node| self.labels[node].steps)
    }

    /// Fills `labels` with exact distances, at least as far as every target.
    /// Returns the kinds of shut door that it came up against.
    fn flood(
        &mut self,
        from: Waypoint,
        open: Kinds,
        targets: &[Waypoint],
        budget: &mut Budget,
    ) -> Result<Kinds, Stop> {
        budget.work(self.labels.len() / 8 + self.branches.len())?;
        self.labels.fill(UNREACHED);
        self.labels[from].steps = 0;
        let (mut node, mut shut) = (from, 0);
        while !self.in_core[node] && self.labels[node].steps < FAR {
            let edge = self.edge_to_parent(node);
            self.labels[edge.to as usize] = extend(self.labels[node], edge, open, &mut shut);
            node = edge.to as usize;
        }
        if self.labels[node].steps < FAR && self.ways[node] != 0 {
            shut |= self.flood_core(node, open, targets, budget)?;
        }
        let labels = &mut self.labels[..];
        for &(node, edge) in self.branches.iter().rev() {
            if labels[node as usize].steps == FAR {
                labels[node as usize] = extend(labels[edge.to as usize], edge, open, &mut shut);
            }
        }
        Ok(shut)
    }

    /// Relaxes edges in rounds, each from the waiting nodes that are within a stride of the
    /// nearest. A distance is final once no waiting node is nearer, as in Dijkstra's algorithm,
    /// but a round needs neither a heap nor a branch that is hard to predict.
    fn flood_core(
        &mut self,
        source: usize,
        open: Kinds,
        targets: &[Waypoint],
        budget: &mut Budget,
    ) -> Result<Kinds, Stop> {
        let Self { labels, waiting, due, ways, anchors, waypoints, .. } = self;
        let (labels, edges) = (&mut labels[..], &self.corridors.edges[..]);
        let mut unsettled = targets.iter().peekable();
        let (mut shut, mut nearest, mut count) = (0, labels[source].steps, 1);
        waiting.resize(waiting.len().max(1), [0; 2]);
        waiting[0] = [nearest, source as u32];
        while count > 0 {
            let is_settled = |&&target: &&Waypoint| {
                waypoints.cells_of(target).len() == 1
                    && labels[anchors[target] as usize].steps <= nearest
            };
            while unsettled.next_if(is_settled).is_some() {}
            if unsettled.peek().is_none() {
                break;
            }
            if due.len() < count {
                let room = (2 * count).max(32);
                budget.reserve(waiting, 4 * (room - due.len()))?;
                budget.reserve(due, room - due.len())?;
                due.resize(room, 0);
                waiting.resize(4 * room + 1, [0; 2]);
            }
            let (horizon, mut kept, mut taken) = (nearest + self.stride, 0, 0);
            nearest = FAR;
            for index in 0..count {
                let entry @ [steps, node] = waiting[index];
                (waiting[kept], due[taken]) = (entry, node);
                kept += usize::from(steps >= horizon);
                taken += usize::from((steps < horizon) & (labels[node as usize].steps == steps));
                nearest = nearest.min(select_unpredictable(steps >= horizon, steps, FAR));
            }
            budget.work(count + 4 * taken)?;
            count = kept;
            for &node in &due[..taken] {
                let (here, ways) = (labels[node as usize], ways[node as usize]);
                for (way, edge) in edges[node as usize].iter().enumerate() {
                    let (blocking, known) = (edge.doors & !open, &mut labels[edge.to as usize]);
                    let there =
                        Label { steps: here.steps + edge.steps, doors: here.doors | edge.doors };
                    let improves =
                        (ways >> way & 1 == 1) & (blocking == 0) & (there.steps < known.steps);
                    *known = select_unpredictable(improves, there, *known);
                    waiting[count] = [there.steps, edge.to];
                    count += usize::from(improves);
                    nearest = nearest.min(select_unpredictable(improves, there.steps, FAR));
                    shut |= blocking;
                }
            }
        }
        Ok(shut)
    }

    /// For each node in reach, kinds that are held on every arrival there.
    fn held_on_arrival(&self, budget: &mut Budget) -> Result<Vec<Option<Kinds>>, Stop> {
        let (waypoints, held) = (self.waypoints, self.waypoints.task.held);
        let mut sure = budget.filled(None, self.ways.len())?;
        sure[..waypoints.walkers].fill(Some(0));
        let (mut queue, mut waiting) = (budget.with_capacity(sure.len())?, Vec::new());
        queue.extend(0..waypoints.walkers as u32);
        let (mut open, mut next) = (held, 0);
        while let Some(&node) = queue.get(next) {
            next += 1;
            budget.work(4)?;
            let (node, key) = (node as usize, waypoints.key_at(node as usize));
            if key & !open != 0 {
                open |= key;
                budget.reserve(&mut queue, waiting.len())?;
                queue.append(&mut waiting);
            }
            let leaving = sure[node].unwrap_or(0) | key;
            for way in bits(self.corridors.nodes[node].ways.into()) {
                let edge = self.corridors.edges[node][way % 4];
                let known = &mut sure[edge.to as usize];
                let arriving = Some(known.unwrap_or(!0) & (leaving | edge.doors & !held));
                if edge.doors & !open != 0 {
                    if waiting.last() != Some(&(node as u32)) {
                        budget.push(&mut waiting, node as u32)?;
                    }
                } else if arriving != *known {
                    *known = arriving;
                    budget.push(&mut queue, edge.to)?;
                }
            }
        }
        Ok(sure)
    }
}

#[inline]
fn extend(from: Label, edge: Edge, open: Kinds, shut: &mut Kinds) -> Label {
    let blocking = edge.doors & !open;
    *shut |= if from.steps < FAR { blocking } else { 0 };
    let steps = if blocking == 0 { FAR.min(from.steps + edge.steps) } else { FAR };
    Label { steps, doors: from.doors | edge.doors }
}

impl Distances for Graph<'_> {
    fn flood_cost(&self) -> FloodCost {
        FloodCost::Dear
    }

    fn flood_work(&self) -> usize {
        let Thresholds { work_per_core_node, free_core_nodes, .. } = self.thresholds;
        work_per_core_node * self.core_size.saturating_sub(free_core_nodes)
    }

    fn reachability(&mut self, budget: &mut Budget) -> Result<Reachability, Stop> {
        let (waypoints, sure) = (self.waypoints, self.held_on_arrival(budget)?);
        let mut before = budget.with_capacity(waypoints.exit() + 1)?;
        before.extend(&sure[..waypoints.exit()]);
        before.push(
            sure[self.nodes_of(waypoints.exit())].iter().flatten().copied().reduce(|a, b| a & b),
        );
        let mut reachability = Reachability { before, harmless: 0 };
        let (prerequisites, found) = (reachability.close(waypoints), reachability.found(waypoints));
        // A route's first trespass would be through a door whose key it is sure to hold by then.
        let mut in_the_way = 0;
        for (node, sure) in sure.iter().enumerate() {
            let Some(sure) = sure.map(|sure| sure | waypoints.key_at(node)) else { continue };
            for edge in self.corridors.edges[node].iter().filter(|edge| edge.doors & !sure != 0) {
                in_the_way |= edge.doors & !sure & !prerequisites.of(sure);
            }
        }
        reachability.harmless = found & !in_the_way;
        Ok(reachability)
    }

    fn measure(
        &mut self,
        from: Waypoint,
        open: Kinds,
        targets: &[Waypoint],
        results: &mut [Measurement],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let shut = self.flood(from, open, targets, budget)?;
        for (result, &target) in results.iter_mut().zip(targets) {
            let Label { steps, doors } =
                self.nearest(target).map_or(UNREACHED, |node| self.labels[node]);
            *result = Measurement { steps, doors: if steps == FAR { 0 } else { doors }, shut };
        }
        Ok(())
    }

    fn trace(
        &mut self,
        from: Waypoint,
        open: Kinds,
        to: Waypoint,
        budget: &mut Budget,
    ) -> Result<Vec<Direction>, Stop> {
        self.flood(from, open, &[to], budget)?;
        let mut node = self.nearest(to).expect("the way was measured");
        let mut backwards = budget.with_capacity(self.labels[node].steps as usize)?;
        budget.work(backwards.capacity())?;
        while node != from {
            let edges = &self.corridors.edges[node];
            let leads_back = |&way: &usize| {
                let there = self.labels[edges[way].to as usize];
                extend(there, edges[way], open, &mut 0).steps == self.labels[node].steps
            };
            let mut ways = bits(self.corridors.nodes[node].ways.into());
            let way = ways.find(leads_back).expect("a flood has no gaps");
            self.corridors.walk(node, way, &mut backwards);
            node = edges[way].to as usize;
        }
        backwards.reverse();
        backwards.iter_mut().for_each(|way| *way = way.opposite());
        Ok(backwards)
    }

    fn bridges(&self) -> Vec<Bridge> {
        let waypoints = self.waypoints;
        if waypoints.exit() >= 128 || waypoints.exits.len() > 1 {
            return Vec::new();
        }
        let ends = waypoints.exit() + waypoints.exits.len();
        let mut index_of = vec![u32::MAX; self.ways.len()];
        let mut nodes = Vec::with_capacity(self.branches.len() + ends);
        for node in
            self.branches.iter().map(|branch| branch.0).chain(self.anchors[..ends].iter().copied())
        {
            if index_of[node as usize] == u32::MAX {
                index_of[node as usize] = nodes.len() as u32;
                nodes.push(node as usize);
            }
        }
        let bridge = |&node: &usize| {
            let beyond = if node < ends { 1 << node } else { 0 };
            if !self.in_core[node] {
                let Edge { to, steps, doors } = self.edge_to_parent(node);
                return Bridge {
                    steps,
                    doors,
                    beyond,
                    parent: Some(index_of[to as usize] as usize),
                };
            }
            // The first steps out of a core node count as a bridge too, as long as two nodes with
            // waypoints do not claim the same steps.
            let edges = bits(self.ways[node].into()).map(|way| self.corridors.edges[node][way]);
            let shares =
                edges.map(|edge| edge.steps >> u32::from(index_of[edge.to as usize] != u32::MAX));
            let steps = shares.min().filter(|_| self.core_size <= SMALL_CORE).unwrap_or(0);
            Bridge { steps, doors: 0, beyond, parent: None }
        };
        let mut bridges: Vec<Bridge> = nodes.iter().map(bridge).collect();
        for index in 0..bridges.len() {
            if let Bridge { beyond, parent: Some(parent), .. } = bridges[index] {
                bridges[parent].beyond |= beyond;
            }
        }
        bridges
    }
}
