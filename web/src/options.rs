//! A caller's options. Each may also be spelt as the command's flag is, as in `"a,b"` or `"512M"`.

use keymaze::front::options::{self as flags, LimitOptions, QuestionOptions, RuleOptions};
use keymaze::{EditAction, Error, Legend, Limits, Questions, Reader};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::fault::Fault;

const NAMES: &str = "goal, win, start, exits, breaks, consumable, hold, split_start, legend, \
                     puzzle, tricks, timeout, max_memory, all_traps, measure, at, within, edits, seed";

pub struct Options {
    pub reader: Reader,
    pub limits: Limits,
    pub questions: Questions,
    pub edits: Vec<EditAction>,
    pub seed: u64,
    pub is_puzzle: bool,
    /// An error for a puzzle that cannot be won or lost.
    pub goal: Result<(), Error>,
}

#[derive(Deserialize)]
struct Fields {
    #[serde(flatten)]
    rules: RuleOptions,
    #[serde(flatten)]
    limits: LimitOptions,
    #[serde(flatten)]
    questions: QuestionOptions,
    legend: Option<String>,
    edits: Option<Vec<String>>,
    seed: Option<u64>,
}

impl Options {
    pub fn new(given: &Map<String, Value>, is_for_a_graph: bool) -> Result<Self, Fault> {
        let mut all = Map::from_iter([("has_graphs".to_owned(), is_for_a_graph.into())]);
        for (name, value) in given.iter().filter(|option| !option.1.is_null()) {
            all.insert(name.clone(), checked(name, value).map_err(|it| it.in_option(name))?);
        }
        let Fields { rules, limits, questions, legend, edits, seed } =
            serde_json::from_value(all.into())?;
        let legend = match legend.as_deref() {
            None => Ok(None),
            Some(_) if rules.puzzle.is_some() => Err(Fault::new("a puzzle has its own legend")),
            Some(name @ ("arrows" | "sokoban")) => Ok(Legend::built_in(name)),
            Some(toml) => flags::parse_legend(toml.as_bytes()).map(Some).map_err(|it| it.0.into()),
        };
        let reader = rules.reader(legend.map_err(|fault| fault.in_option("legend"))?);
        let reader = reader.map_err(|error| Fault::from(error).in_option("win"))?;
        let edits =
            edits.map(|names| names.iter().map(|name| name.parse::<EditAction>()).collect());
        let edits = edits
            .unwrap_or(Ok(EditAction::ALL.to_vec()))
            .map_err(|error| Fault::from(error).in_option("edits"))?;
        let (questions, seed) = (questions.questions(), seed.unwrap_or(0));
        Ok(Self {
            reader,
            limits: limits.limits(),
            questions,
            edits,
            seed,
            is_puzzle: rules.puzzle.is_some(),
            goal: rules.require_a_goal(),
        })
    }
}

/// One option's value for serde. It is tried alone, since serde's errors name no field.
fn checked(name: &str, value: &Value) -> Result<Value, Fault> {
    if !NAMES.split(", ").any(|known| known == name) {
        return Err(Fault::new(format!("there is no such option\nthe options are {NAMES}")));
    }
    let value = match value {
        Value::String(text) => parsed(name, text),
        Value::Number(number) if matches!(name, "timeout" | "max_memory") => {
            parsed(name, &number.to_string())
        }
        Value::Array(cell) if name == "at" && cell.len() == 2 => {
            Ok(format!("{},{}", cell[0], cell[1]).into())
        }
        _ => Ok(value.clone()),
    };
    let value = value.map_err(Fault::new)?;
    serde_json::from_value::<Fields>(json!({ name: value }))?;
    Ok(value)
}

fn parsed(name: &str, text: &str) -> Result<Value, &'static str> {
    match name {
        "consumable" | "hold" | "edits" => {
            text.split(',').map(|kind| flags::kind(kind).map(Value::from)).collect()
        }
        "exits" => text.split(';').map(|exit| parsed("start", exit)).collect(),
        "start" => flags::position(text).map(|position| json!(position)),
        "breaks" => flags::breaks(text).map(|_| flags::count(text).map_or(text.into(), Into::into)),
        "timeout" => flags::seconds(text).map(|time| time.as_secs_f64().into()),
        "max_memory" => flags::size(text).map(Into::into),
        _ => Ok(text.into()),
    }
}
