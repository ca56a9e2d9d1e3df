//! Any text is read as a room graph or refused without a panic, and no report contradicts itself.
#![no_main]

use std::time::Duration;

use keymaze::{Limit, Limits, Reader, ReplayVerdict};

const LEGEND: &str = "consumable = true\n[rooms]\ns = 'start'\nt = 'exit'\nk = { key = 'k' }\n\
                      [passages]\nk = { door = 'k' }\ns = 'wall'";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let reader = Reader::new().legend(LEGEND.parse().unwrap());
    let Ok(graph) = reader.read_graph(bytes) else { return };
    let report = graph.check(&Limits::new().timeout(Duration::from_millis(20)));
    assert_ne!(report.limit, Some(Limit::InternalError));
    for route in report.route.iter().chain(&report.soft_lock) {
        assert_ne!(graph.verify(&route.passages).verdict, ReplayVerdict::IllegalMove);
    }
});
