//! A room graph that is made in Rust. It is spelt as JSON, so that one reader checks every graph.

use serde_json::{Value, json};

use crate::{Error, Reader, RoomGraph, Rules};

/// Makes a [`RoomGraph`]. Each call after [`room`](Self::room) or [`passage`](Self::passage) says
/// more of that one.
///
/// ```
/// use keymaze::{GraphBuilder, Limits, Rules, Verdict};
/// let mut dungeon = GraphBuilder::new();
/// dungeon.room("hall").start().keys("small", 1);
/// dungeon.room("pantry");
/// dungeon.room("throne").exit();
/// dungeon.passage("hall", "pantry").door("small");
/// dungeon.passage("hall", "throne").door("small").steps(3);
/// let graph = dungeon.build(&Rules::new().consumable(["small"]))?;
/// assert_eq!(graph.check(&Limits::new()).verdict, Verdict::SoftLock);
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GraphBuilder {
    parts: Vec<Part>,
}

/// A room's name, and a room's or a passage's things and fields.
type Part = (Option<String>, Vec<Value>, serde_json::Map<String, Value>);

impl GraphBuilder {
    /// With no rooms.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a room.
    pub fn room(&mut self, name: &str) -> &mut Self {
        self.parts.push((Some(name.to_owned()), Vec::new(), Default::default()));
        self
    }

    /// Adds a passage, which leads both ways and costs one step.
    pub fn passage(&mut self, from: &str, to: &str) -> &mut Self {
        self.parts.push(Default::default());
        self.field("from", from.into()).field("to", to.into())
    }

    /// Play begins in this room.
    pub fn start(&mut self) -> &mut Self {
        self.thing("start".into())
    }

    /// This room is an exit.
    pub fn exit(&mut self) -> &mut Self {
        self.thing("exit".into())
    }

    /// Entering this room starts the level again.
    pub fn deadly(&mut self) -> &mut Self {
        self.thing("deadly".into())
    }

    /// It gives so many keys of a kind, once.
    pub fn keys(&mut self, kind: &str, count: u64) -> &mut Self {
        self.thing(json!({ "key": kind, "count": count }))
    }

    /// It turns a switch on or off, or with `None` toggles it.
    pub fn switch(&mut self, name: &str, to: Option<bool>) -> &mut Self {
        self.thing(json!({ to.map_or("toggle", |on| if on { "on" } else { "off" }): name }))
    }

    /// This passage needs a key of a kind.
    pub fn door(&mut self, kind: &str) -> &mut Self {
        self.thing(json!({ "door": kind }))
    }

    /// This passage is open while a [condition](crate::Condition) holds.
    pub fn gate(&mut self, condition: &str) -> &mut Self {
        self.thing(json!({ "gate": condition }))
    }

    /// What this passage costs.
    pub fn steps(&mut self, steps: u32) -> &mut Self {
        self.field("steps", steps.into())
    }

    /// This passage does not lead back.
    pub fn one_way(&mut self) -> &mut Self {
        self.field("one_way", true.into())
    }

    /// A player may take this passage, and is never expected to.
    pub fn trick(&mut self) -> &mut Self {
        self.field("trick", true.into())
    }

    /// # Errors
    /// As for [`Reader::read_graph`]. The message names the room or the passage.
    pub fn build(&self, rules: &Rules) -> Result<RoomGraph, Error> {
        let (mut rooms, mut passages) = (Vec::new(), Vec::new());
        for (name, things, mut fields) in self.parts.iter().cloned() {
            if let Some(name) = name {
                // The reader refuses a passage's fields among a room's things.
                let things = [things, Vec::from_iter((!fields.is_empty()).then(|| fields.into()))];
                rooms.push(format!("{}:{}", json!(name), json!(things.concat())));
            } else {
                fields.insert("is".into(), things.into());
                passages.push(fields);
            }
        }
        let text =
            format!("{{\"rooms\":{{{}}},\"passages\":{}}}", rooms.join(","), json!(passages));
        Reader::new().rules(rules.clone()).read_graph_object(&text)
    }

    fn last(&mut self) -> &mut Part {
        if self.parts.is_empty() {
            // The reader refuses a passage that has no ends.
            self.parts.push(Default::default());
        }
        self.parts.last_mut().expect("there is one")
    }

    fn thing(&mut self, thing: Value) -> &mut Self {
        self.last().1.push(thing);
        self
    }

    fn field(&mut self, name: &str, value: Value) -> &mut Self {
        self.last().2.insert(name.to_owned(), value);
        self
    }
}
