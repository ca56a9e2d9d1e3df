//! The cheapest way to give each row a column of its own (the Hungarian method).
//!
//! Rows and columns carry prices that never add up to more than a pair's cost, and do so exactly
//! for each pair that is matched. No matching can then cost less.

/// Its room, kept from one question to the next.
#[derive(Default)]
pub(crate) struct Matching {
    row_prices: Vec<i32>,
    columns: Vec<Column>,
}

#[derive(Clone, Copy)]
struct Column {
    price: i32,
    row: usize,
    /// In the search for one more row's column: the cheapest way here, and the column before.
    slack: i32,
    before: usize,
    is_settled: bool,
}

const NONE: usize = usize::MAX;

impl Matching {
    /// `costs` has a row after another, and there are no fewer columns than rows.
    pub fn least_cost(&mut self, costs: &[i32], width: usize) -> i32 {
        let Self { row_prices, columns } = self;
        row_prices.clear();
        columns.clear();
        columns
            .resize(width, Column { price: 0, row: NONE, slack: 0, before: 0, is_settled: false });
        let mut total = 0;
        for first in 0..costs.len() / width {
            row_prices.push(0);
            columns.iter_mut().for_each(|it| (it.slack, it.is_settled) = (i32::MAX, false));
            let (mut row, mut last, mut length) = (first, NONE, 0);
            while row != NONE {
                let (base, mut nearest) = (length - row_prices[row], (i32::MAX, 0));
                for (at, (column, cost)) in
                    columns.iter_mut().zip(&costs[row * width..]).enumerate()
                {
                    if column.is_settled {
                        continue;
                    }
                    if base + cost - column.price < column.slack {
                        (column.slack, column.before) = (base + cost - column.price, last);
                    }
                    if column.slack < nearest.0 {
                        nearest = (column.slack, at);
                    }
                }
                (length, last) = nearest;
                (row, columns[last].is_settled) = (columns[last].row, true);
            }
            total += length;
            row_prices[first] = length;
            for column in columns.iter_mut().filter(|it| it.is_settled && it.row != NONE) {
                row_prices[column.row] += length - column.slack;
                column.price -= length - column.slack;
            }
            while last != NONE {
                let before = columns[last].before;
                columns[last].row = columns.get(before).map_or(first, |column| column.row);
                last = before;
            }
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rng;

    fn by_trying_all(costs: &[i32], width: usize, taken: u32) -> i32 {
        let Some((row, rest)) = costs.split_at_checked(width) else { return 0 };
        let free = (0..width).filter(|column| taken >> column & 1 == 0);
        free.map(|at| row[at] + by_trying_all(rest, width, taken | 1 << at)).min().unwrap()
    }

    #[test]
    fn it_agrees_with_trying_every_matching() {
        let (mut rng, mut matching) = (Rng::new(1), Matching::default());
        for _ in 0..500 {
            let width = rng.between(1, 6);
            let (rows, dearest) = (rng.between(1, width), rng.pick(&[2, 10, 1000]));
            let costs = Vec::from_iter((0..rows * width).map(|_| rng.below(dearest) as i32));
            assert_eq!(matching.least_cost(&costs, width), by_trying_all(&costs, width, 0));
        }
    }
}
