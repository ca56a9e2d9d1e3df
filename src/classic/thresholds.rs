//! The sizes at which an engine changes its method. No answer depends on them.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    /// The expansions that the bit-parallel search logs for a route, however small the maze.
    pub log_room: usize,
    /// How far a bit-parallel search that breaks walls may fall behind a search of single cells,
    /// in cells, before it gives up.
    pub patience: usize,
    /// Past this many floods aimed at one target, the legs are too many to flood one by one.
    pub aimed_floods: usize,
    /// The work of one flood of a graph, in the budget's units, for each node of its core.
    pub work_per_core_node: usize,
    /// Flooding a core of up to this many nodes is not worth avoiding.
    pub free_core_nodes: usize,
    /// After this many expansions, the search over key orders first looks for a tour to beat.
    pub first_beam: usize,
}

impl Thresholds {
    pub const DEFAULT: Self = Self {
        log_room: 1 << 16,
        patience: usize::MAX,
        aimed_floods: 100,
        work_per_core_node: 8,
        free_core_nodes: 250,
        first_beam: 125,
    };

    /// With these, small mazes take the paths that otherwise only large ones do.
    #[cfg(test)]
    pub const EAGER: Self = Self {
        log_room: 40,
        patience: usize::MAX,
        aimed_floods: 4,
        work_per_core_node: 200,
        free_core_nodes: 0,
        first_beam: 4,
    };
}
