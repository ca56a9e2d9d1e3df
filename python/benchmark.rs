//! The Rust library's side of `benchmark.py`, which says what the arguments are.
//!
//! Prints the seconds that it took to read and solve every level, then the steps of each.

use std::error::Error;
use std::sync::Mutex;
use std::time::Instant;
use std::{env, fs, thread};

use keymaze::{Level, Limits, Reader, Route};

const RUN: usize = 32;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [form, levels, legend, side, threads] = &arguments[..] else {
        return Err("usage: benchmark text|uint8|int64 LEVELS LEGEND SIDE THREADS".into());
    };
    let (side, threads): (usize, usize) = (side.parse()?, threads.parse()?);
    let bytes = fs::read(levels)?;
    let reader = Reader::new().legend(fs::read_to_string(legend)?.parse()?);
    let (seconds, routes) = match form.as_str() {
        "uint8" => time(bytes.chunks(side * side).collect(), threads, |cells| {
            reader.read_integers(side, side, cells.iter().copied())
        }),
        "int64" => {
            let wide: Vec<i64> = bytes.iter().map(|&cell| cell.into()).collect();
            time(wide.chunks(side * side).collect(), threads, |cells| {
                reader.read_integers(side, side, cells.iter().copied())
            })
        }
        _ => {
            let reader = Reader::new();
            time(str::from_utf8(&bytes)?.split(';').collect(), threads, |text| {
                Ok(reader.read(text.as_bytes())?.into_level())
            })
        }
    };
    let steps = routes.iter().map(|route| route.as_ref().map_or(-1, |route| route.steps() as i64));
    println!("{seconds} {}", steps.map(|steps| steps.to_string()).collect::<Vec<_>>().join(" "));
    Ok(())
}

/// Times the second of two passes, since the Python process is warm too.
fn time<T: Sync>(
    levels: Vec<T>,
    threads: usize,
    read: impl Fn(&T) -> Result<Level, keymaze::Error> + Sync,
) -> (f64, Vec<Option<Route>>) {
    let pass = || {
        let (start, limits) = (Instant::now(), Limits::new());
        let mut routes = vec![None; levels.len()];
        let runs = Mutex::new(levels.chunks(RUN).zip(routes.chunks_mut(RUN)));
        let next = || runs.lock().expect("no thread panics").next();
        thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| {
                    for (level, route) in
                        std::iter::from_fn(next).flat_map(|(a, b)| a.iter().zip(b))
                    {
                        *route = keymaze::solve(&read(level).expect("a level"), &limits).solved();
                    }
                });
            }
        });
        (start.elapsed().as_secs_f64(), routes)
    };
    pass();
    pass()
}
