//! The settings of a side view.

use toml::de::{DeTable, DeValue};

use super::meaning::Meanings;
use super::source::{Source, Value, in_order, integer};
use crate::Error;
use crate::game::gravity::{Gravity, Jump, Physics, Reach};

pub(super) const SETTINGS: [&str; 6] = ["gravity", "jumps", "drift", "bottom", "height", "physics"];
/// With more, the flights that a physics allows are too many to list.
const MOST_BY_PHYSICS: i32 = 32;
const MOST_JUMPS: usize = 256;

pub(super) fn read<'v, 'a>(
    source: Source<'a>,
    root: &'v DeTable<'a>,
    meanings: &mut Meanings<'v, 'a>,
) -> Result<Option<Gravity>, Error> {
    let given =
        |names: &[&str]| in_order(root).into_iter().find(|it| names.contains(&&**it.0.get_ref()));
    if !root.get("gravity").map_or(Ok(false), |value| source.flag(value))? {
        // A draft asks for the jumps before it knows that there is gravity.
        let Some((key, _)) = given(&SETTINGS[1..]) else { return Ok(None) };
        let message =
            format!("`{}` is for side views, and the legend has no gravity", key.get_ref());
        return Err(source.fault(key, message).with_help("set `gravity = true`, or remove it"));
    }
    let physics = root.get("physics").map(|value| physics(source, value)).transpose()?;
    if let Some((key, _)) = given(&["drift", "height"]).filter(|_| physics.is_some()) {
        return Err(
            source.fault(key, format!("`{}` follows from `physics`; remove it", key.get_ref()))
        );
    }
    let drifts = root.get("drift").map_or(Ok(physics.is_none()), |value| source.flag(value))?;
    let height = root.get("height").map_or(Ok(1), |value| cells(source, value, 1))? as usize;
    let height = physics.map_or(height, |physics| physics.height.ceil() as usize);
    let is_closed = match root.get("bottom").map(|value| (value, value.get_ref().as_str())) {
        None | Some((_, Some("deadly"))) => false,
        Some((_, Some("wall"))) => true,
        Some((value, _)) => return Err(source.fault(value, "expected \"deadly\" or \"wall\"")),
    };
    let (mut jumps, mut needs) = (Vec::new(), Vec::new());
    if let Some(list) = root.get("jumps") {
        source.answered(list, || EXAMPLE.to_owned())?;
        let fault =
            || source.fault(list, "expected a list of jumps").with_help(format!("write {EXAMPLE}"));
        for value in list.get_ref().as_array().ok_or_else(fault)?.iter() {
            let jump = jump(source, value, physics.as_ref(), meanings)?;
            needs.extend(jump.needs.clone().filter(|it| !needs.contains(it)));
            jumps.push(jump);
            if needs.len() > Gravity::MOST_NEEDS || jumps.len() > MOST_JUMPS {
                let most = Gravity::MOST_NEEDS;
                let message = format!(
                    "this is past the limit of {MOST_JUMPS} jumps, with {most} different `needs`"
                );
                return Err(source.fault(value, message));
            }
        }
    }
    let has_speed = jumps.iter().any(|jump| matches!(jump.reach, Reach::Speed(_)));
    if let Some(value) = root.get("physics").filter(|_| !has_speed) {
        return Err(source
            .fault(value, "`physics` needs a jump with a `speed`")
            .with_help("write jumps = [{ speed = 330 }]"));
    }
    Ok(Some(Gravity { jumps, drifts, is_closed, height, physics }))
}

const EXAMPLE: &str = "[{ up = 3, across = 2 }]";

fn jump<'v, 'a>(
    source: Source<'a>,
    value: &'v Value<'a>,
    physics: Option<&Physics>,
    meanings: &mut Meanings<'v, 'a>,
) -> Result<Jump, Error> {
    const HELP: &str = "a jump has `up` and `across` in cells, or with `physics` its `speed`; and may have `needs` and `trick`";
    let table = fields(source, value, &["up", "across", "speed", "needs", "trick"], HELP)?;
    let reach = match (["up", "across", "speed"].map(|name| table.get(name)), physics) {
        ([Some(up), Some(across), None], _) => {
            Reach::Cells { up: cells(source, up, 0)?, across: cells(source, across, 0)? }
        }
        ([None, None, Some(given)], Some(physics)) => {
            let speed = amount(source, given)? / physics.cell;
            let most = f64::from(MOST_BY_PHYSICS);
            if physics.peak(speed) > most / 2.0 || physics.most_across(speed, 0) > MOST_BY_PHYSICS {
                let message = format!(
                    "this jump is past the limit of {} cells up and {most} across",
                    most / 2.0
                );
                return Err(source
                    .fault(given, message)
                    .with_help("speeds are in pixels a second"));
            }
            Reach::Speed(speed)
        }
        _ => {
            return Err(source
                .fault(value, "this jump does not say how far it goes")
                .with_help(HELP));
        }
    };
    let needs = table.get("needs").map(|value| meanings.condition(value)).transpose()?;
    Ok(Jump {
        reach,
        needs,
        is_trick: table.get("trick").map_or(Ok(false), |value| source.flag(value))?,
    })
}

fn physics(source: Source, value: &Value) -> Result<Physics, Error> {
    const HELP: &str = "`physics` has `cell`, `gravity`, `run`, `width` and `height`, and may have `fall`, in pixels and seconds";
    let table =
        fields(source, value, &["cell", "gravity", "run", "fall", "width", "height"], HELP)?;
    let pixels = |name: &str| match table.get(name) {
        Some(value) => amount(source, value),
        None if name == "fall" => Ok(f64::MAX),
        None => Err(source.fault(value, format!("`physics` lacks `{name}`")).with_help(HELP)),
    };
    let cell = pixels("cell")?;
    let [gravity, run, fall, width, height] = ["gravity", "run", "fall", "width", "height"]
        .map(|name| Ok::<_, Error>(pixels(name)? / cell));
    let physics =
        Physics { cell, gravity: gravity?, run: run?, fall: fall?, width: width?, height: height? };
    if physics.width > 1.0 || physics.height > 8.0 {
        let at = &table[if physics.width > 1.0 { "width" } else { "height" }];
        return Err(source.fault(at, "the body is past the limit of one cell wide and 8 high"));
    }
    Ok(physics)
}

fn fields<'v, 'a>(
    source: Source,
    value: &'v Value<'a>,
    names: &[&str],
    help: &str,
) -> Result<&'v DeTable<'a>, Error> {
    let table = source.table(value).map_err(|error| error.with_help(help))?;
    match in_order(table).into_iter().find(|(key, _)| !names.contains(&&**key.get_ref())) {
        Some((key, _)) => Err(source.unknown_setting(key, help)),
        None => Ok(table),
    }
}

fn cells(source: Source, value: &Value, least: i32) -> Result<i32, Error> {
    let most = Gravity::MOST_CELLS;
    integer(value).filter(|number| (least..=most).contains(number)).ok_or_else(|| {
        source.fault(value, format!("expected a whole number of cells from {least} to {most}"))
    })
}

fn amount(source: Source, value: &Value) -> Result<f64, Error> {
    let number = match value.get_ref() {
        DeValue::Float(it) => it.as_str().parse().ok(),
        _ => integer::<i32>(value).map(f64::from),
    };
    let number = number.filter(|number| (0.001..=1e6).contains(number));
    number.ok_or_else(|| source.fault(value, "expected a number from 0.001 to 1000000"))
}
