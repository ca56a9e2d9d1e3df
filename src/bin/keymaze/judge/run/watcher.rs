//! The process that runs the program once for each request, until its standard input closes.
//!
//! A [`Request`] and the input's length come as a line of JSON, and then the input, which is not held
//! in memory, lest it count as the program's. A [`Reply`] is such a line too.

use std::ffi::OsString;
use std::io::{self, BufRead, PipeReader, Read, Seek, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::process_tree::{self, ProcessTree};
use super::{End, MOST_OUTPUT, Reply, Request, Run, locked};

/// This many bytes are kept from each end of an output.
const KEPT: usize = 2048;
/// How long a pipe may stay open after all that could be killed is dead.
const DRAIN_TIME: Duration = Duration::from_secs(2);

enum Event {
    Request(io::Result<Input>, Request),
    /// A pipe closed, so the program is worth a look.
    PipeClosed,
    JudgeGone,
}

/// The program's standard input, and if that is a pipe, another handle on it.
struct Input(Stdio, Option<PipeReader>);

pub fn serve(command: &[OsString]) {
    process_tree::adopt_orphans();
    process_tree::enlarge_stack();
    let (sender, events) = mpsc::channel();
    let requests = sender.clone();
    thread::spawn(move || {
        while let Some(request) = next_request(&mut io::stdin().lock()) {
            let _ = requests.send(request);
        }
        requests.send(Event::JudgeGone)
    });
    while let Ok(event) = events.recv() {
        let reply = match event {
            Event::Request(Ok(Input(input, pipe)), request) => {
                match ProcessTree::start(command, input) {
                    Ok(tree) => watch(tree, pipe, request, &sender, &events).map(Reply::Ran),
                    Err(error) => Some(Reply::NotStarted(error.to_string())),
                }
            }
            Event::Request(Err(error), _) => Some(Reply::InputNotStored(error.to_string())),
            Event::PipeClosed => continue,
            Event::JudgeGone => None,
        };
        let reply = reply.and_then(|reply| serde_json::to_string(&reply).ok());
        if reply.is_none_or(|reply| writeln!(io::stdout(), "{reply}").is_err()) {
            return;
        }
    }
}

fn next_request(from: &mut impl BufRead) -> Option<Event> {
    let mut line = String::new();
    from.read_line(&mut line).ok()?;
    let (request, bytes): (Request, u64) = serde_json::from_str(&line).ok()?;
    let mut text = from.take(bytes);
    let input = store(&mut text, request.is_piped);
    io::copy(&mut text, &mut io::sink()).ok()?;
    Some(Event::Request(input, request))
}

/// The input is usually a file, as on real judges: a program may map it, or never read it.
fn store(text: &mut impl Read, is_piped: bool) -> io::Result<Input> {
    if is_piped {
        let (reader, mut writer) = io::pipe()?;
        io::copy(text, &mut writer)?;
        return Ok(Input(reader.try_clone()?.into(), Some(reader)));
    }
    let mut file = tempfile::tempfile()?;
    io::copy(text, &mut file)?;
    file.rewind().map(|()| Input(file.into(), None))
}

/// `None` if the judge has gone meanwhile.
fn watch(
    mut tree: ProcessTree,
    input: Option<PipeReader>,
    request: Request,
    sender: &Sender<Event>,
    events: &Receiver<Event>,
) -> Option<Run> {
    let began = Instant::now();
    let (out, err) = tree.pipes()?;
    let (open, closed) = mpsc::channel::<()>();
    let out = Output::collect(out, sender.clone(), open.clone());
    let err = Output::collect(err, sender.clone(), open);
    let mut pause = Duration::from_millis(5);
    let printed_too_much = || out.with(|out| out.total > MOST_OUTPUT);
    let end = loop {
        match tree.status().ok()? {
            Some(status) if status.success() => break End::Finished,
            Some(status) => break End::Crashed(process_tree::describe(status)),
            None if printed_too_much() => break End::OutputLimit,
            None if began.elapsed() > request.time_limit => break End::TimedOut,
            None if tree.memory() > Some(request.most_memory) => break End::OutOfMemory,
            None => {}
        }
        // The pipes close a moment before the status is there to be read.
        pause = match events.recv_timeout(pause) {
            Ok(Event::JudgeGone) => return None,
            Ok(_) => Duration::from_micros(50),
            Err(_) => (pause * 2).min(Duration::from_millis(5)),
        };
    };
    let time = began.elapsed();
    drop(tree);
    let _ = closed.recv_timeout(DRAIN_TIME);
    Some(Run {
        end: if printed_too_much() { End::OutputLimit } else { end },
        out: out.with(Ends::text),
        err: err.with(Ends::text),
        time,
        peak_memory: process_tree::peak_memory(),
        left_input_unread: input
            .is_some_and(|mut pipe| pipe.read(&mut [0]).is_ok_and(|left| left > 0)),
    })
}

/// One of the program's outputs, which a thread of its own keeps draining.
#[derive(Clone, Default)]
struct Output(Arc<Mutex<Ends>>);

impl Output {
    /// `open` is dropped when the pipe closes.
    fn collect(
        mut pipe: impl Read + Send + 'static,
        events: Sender<Event>,
        open: Sender<()>,
    ) -> Self {
        let output = Self::default();
        let filled = output.clone();
        thread::spawn(move || {
            let (_open, mut buffer) = (open, [0; 1 << 14]);
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                filled.with(|ends| ends.add(&buffer[..count]));
            }
            let _ = events.send(Event::PipeClosed);
        });
        output
    }

    fn with<T>(&self, look: impl FnOnce(&mut Ends) -> T) -> T {
        look(&mut locked(&self.0))
    }
}

/// The beginning and the end of a stream.
#[derive(Default)]
struct Ends {
    head: Vec<u8>,
    tail: Vec<u8>,
    total: usize,
    /// More than white space was dropped from between them.
    is_cut: bool,
}

impl Ends {
    fn add(&mut self, bytes: &[u8]) {
        self.total = self.total.saturating_add(bytes.len());
        // Leading white space must not crowd out an answer that follows it.
        let bytes = if self.head.is_empty() { bytes.trim_ascii_start() } else { bytes };
        let (head, tail) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend(head);
        self.tail.extend(tail);
        let dropped = self.tail.drain(..self.tail.len().saturating_sub(KEPT));
        self.is_cut |= !dropped.as_slice().trim_ascii().is_empty();
    }

    fn text(&mut self) -> String {
        let gap = if self.is_cut { "\n…\n" } else { "" };
        String::from_utf8_lossy(&[&self.head, gap.as_bytes(), &self.tail].concat()).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cutting_an_output_never_changes_its_verdict() {
        let kept = |text: String| {
            let mut ends = Ends::default();
            text.as_bytes().chunks(700).for_each(|chunk| ends.add(chunk));
            ends.text().trim().to_owned()
        };
        let gap = " ".repeat(5 * KEPT);
        assert_eq!(kept(format!("{gap}17{gap}")), "17");
        assert_ne!(kept(format!("17{gap}x{gap}")), "17");
        assert_ne!(kept(format!("1{gap}7")), "17");
        assert!(kept("9".repeat(1 << 16)).len() < 3 * KEPT);
    }
}
