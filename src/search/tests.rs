//! Each search against the distances of Floyd and Warshall, on random graphs.

use super::*;
use crate::base::{Budget, Limits, Rng, Stop};

const NODES: usize = 9;
const FAR: u32 = 1000;

/// Node 0 is won.
#[derive(Clone)]
struct Graph([[u32; NODES]; NODES]);

impl Space for Graph {
    type State = [u64; 1];
    type Move = usize;

    fn is_won(&self, state: &[u64; 1]) -> bool {
        *state == [0]
    }

    fn moves(
        &mut self,
        &[from]: &[u64; 1],
        budget: &mut Budget,
        mut visit: impl FnMut(usize, u32, &[u64; 1], &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut edges = self.0[from as usize].into_iter().enumerate().filter(|edge| edge.1 < FAR);
        edges.try_for_each(|(to, cost)| visit(to, cost, &[to as u64], budget))
    }
}

#[test]
fn the_searches_agree_with_all_pairs_distances() {
    let (mut rng, limits, mut dead_ends) = (Rng::new(1), Limits::new(), 0);
    let budget = &mut Budget::new(&limits);
    for round in 0..600 {
        let (density, dearest) = (rng.between(10, 40), [1, 5][round % 2]);
        let mut edge = |_| if rng.percent(density) { rng.between(1, dearest) as u32 } else { FAR };
        let mut graph = Graph(std::array::from_fn(|_| std::array::from_fn(&mut edge)));
        let mut far = graph.0;
        far[0].fill(FAR);
        (0..NODES).for_each(|node| far[node][node] = 0);
        for index in 0..NODES.pow(3) {
            let [via, from, to] = [index / NODES / NODES, index / NODES % NODES, index % NODES];
            far[from][to] = far[from][to].min(far[from][via] + far[via][to]);
        }
        let to_win = |node: u64| Some(far[node as usize][0]).filter(|&steps| steps < FAR);
        let mut winnability = Winnability::new(graph.clone(), &[0]);
        for start in 0..NODES as u64 {
            assert_eq!(winnability.can_win(&[start], budget), Ok(to_win(start).is_some()));

            let is_won = |graph: &Graph, state: &_, _: &mut Budget| Ok(graph.is_won(state));
            let path = shortest_path(&mut graph, &[start], is_won, &mut 0, budget).unwrap();
            let walk = |(at, steps): (usize, u32), &to: &usize| (to, steps + graph.0[at][to]);
            let end = path.map(|path| path.iter().fold((start as usize, 0), walk));
            assert_eq!(end, to_win(start).map(|steps| (0, steps)));

            let is_trap = |node| far[start as usize][node as usize] < FAR && to_win(node).is_none();
            let dead = dead_end(&mut graph, &[start], &mut false, budget).unwrap();
            assert_eq!(dead.is_some(), (0..NODES as u64).any(is_trap));
            let is_a_move =
                |pair: &[[u64; 1]]| graph.0[pair[0][0] as usize][pair[1][0] as usize] < FAR;
            assert!(dead.as_ref().is_none_or(|play| {
                play[0] == [start]
                    && play.windows(2).all(is_a_move)
                    && is_trap(play[play.len() - 1][0])
            }));
            dead_ends += usize::from(dead.is_some());

            let all = AllStates::new(&mut graph, &[start], budget).unwrap();
            let is_right = |at: usize| all.moves_to_win[at] == to_win(all.states.get(at)[0]);
            assert!(dearest > 1 || (0..all.states.len()).all(is_right));
        }
    }
    assert!((1000..4400).contains(&dead_ends), "{dead_ends}");
}
