//! Shapes as SVG.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::{FxHashMap, FxHashSet};

use super::colour::Colour;
use super::shapes::{Drawing, Path, Point, Run, Segment, Shape, Text};
use super::{font, png};

/// Some XML readers refuse a very long attribute.
const RUNS_PER_PATH: usize = 20_000;
/// Text is written this many times too large and scaled back, because browsers round small sizes.
const TEXT_ZOOM: f32 = 32.0;

/// What every shape inherits from the `svg` element.
pub(super) const DEFAULTS: &str =
    r#"fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round""#;

pub(super) fn write(drawing: &Drawing) -> String {
    let mut writer = Writer::new(false);
    let body = writer.shapes(&drawing.shapes);
    let ([width, height], title) = (drawing.size, Escaped(&drawing.title));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{}\" {DEFAULTS}>\n\
         <title>{title}</title>\n<defs>\n{}</defs>\n{body}</svg>\n",
        font::FAMILY,
        writer.definitions
    )
}

/// Text that stays text in XML and HTML, between tags or in a quoted attribute.
pub(super) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|symbol| match symbol {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            _ => f.write_char(symbol),
        })
    }
}

/// A length in hundredths, which are exact, so that relative steps along a path do not drift.
#[derive(Clone, Copy, PartialEq)]
struct Fixed(i64);

fn fixed(length: f32) -> Fixed {
    Fixed((f64::from(length) * 100.0).round() as i64)
}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, part) = (self.0.abs() / 100, self.0.abs() % 100);
        f.write_str(if self.0 < 0 { "-" } else { "" })?;
        if whole > 0 || part == 0 {
            write!(f, "{whole}")?;
        }
        match part {
            0 => Ok(()),
            _ if part % 10 == 0 => write!(f, ".{}", part / 10),
            _ => write!(f, ".{part:02}"),
        }
    }
}

pub(super) struct Writer {
    /// Colours are a style sheet's variables, so that a page can change them.
    is_themed: bool,
    pub colours_used: BTreeSet<Colour>,
    /// The elements that stamps refer to.
    pub definitions: String,
    /// Each entry holds on to its shapes, so that no others get their address.
    ids: FxHashMap<*const Shape, (Rc<[Shape]>, String)>,
    defined: FxHashSet<String>,
}

impl Writer {
    pub fn new(is_themed: bool) -> Self {
        let (ids, defined) = Default::default();
        Self { is_themed, colours_used: BTreeSet::new(), definitions: String::new(), ids, defined }
    }

    pub fn shapes(&mut self, shapes: &[Shape]) -> String {
        shapes.iter().map(|shape| self.shape(shape)).collect()
    }

    pub fn shape(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Fill(path, colour) => {
                format!("<path {} d=\"{}\"/>\n", self.paint("fill", *colour), path_data(path))
            }
            Shape::Stroke(path, colour, width) => {
                let (paint, data) = (self.paint("stroke", *colour), path_data(path));
                format!("<path {paint} stroke-width=\"{width:.3}\" d=\"{data}\"/>\n")
            }
            Shape::Bars(runs, colour, thickness) => {
                let path = |runs| format!("<path d=\"{}\"/>\n", bar_data(runs));
                format!(
                    "<g {} stroke-width=\"{thickness}\" stroke-linecap=\"butt\">\n{}</g>\n",
                    self.paint("stroke", *colour),
                    runs.chunks(RUNS_PER_PATH).map(path).collect::<String>()
                )
            }
            Shape::Text(text) => self.text(text),
            Shape::Image(image) => {
                let size = [image.pixels.width(), image.pixels.height()];
                let [width, height] = size.map(|side| side as f32 / image.pitch);
                let file = png::encode("", size, ::png::ColorType::Rgba, image.pixels.data());
                let data = BASE64_STANDARD.encode(file.unwrap_or_default());
                format!(
                    "<image width=\"{width}\" height=\"{height}\" style=\"image-rendering:pixelated\" \
                     href=\"data:image/png;base64,{data}\"/>\n"
                )
            }
            Shape::Group(shapes, at, scale) => {
                format!("<g{}>\n{}</g>\n", placement(*at, *scale), self.shapes(shapes))
            }
            Shape::Stamp(shapes, at, scale) => {
                format!("<use href=\"#{}\"{}/>\n", self.define(shapes), placement(*at, *scale))
            }
        }
    }

    fn paint(&mut self, property: &str, colour: Colour) -> String {
        self.colours_used.insert(colour);
        if self.is_themed {
            return format!("{property}=\"var(--{})\"", colour.name());
        }
        let [red, green, blue, alpha] = colour.light();
        let colour = format!("{property}=\"#{red:02x}{green:02x}{blue:02x}\"");
        match alpha {
            255 => colour,
            _ => format!("{colour} {property}-opacity=\"{}\"", fixed(f32::from(alpha) / 255.0)),
        }
    }

    fn text(&mut self, text: &Text) -> String {
        let zoom = if text.size < 4.0 { TEXT_ZOOM } else { 1.0 };
        let [x, y, size] = [text.at[0], text.at[1], text.size].map(|length| fixed(length * zoom));
        format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {}{}{}{}>{}</text>\n",
            self.paint("fill", text.colour),
            if text.bold { " font-weight=\"bold\"" } else { "" },
            if text.centred { " text-anchor=\"middle\"" } else { "" },
            placement([0.0; 2], 1.0 / zoom),
            Escaped(&text.words)
        )
    }

    /// The id is a hash of the content, so pictures pasted into one page do not mix up theirs.
    fn define(&mut self, shapes: &Rc<[Shape]>) -> String {
        if let Some((_, id)) = self.ids.get(&shapes.as_ptr()) {
            return id.clone();
        }
        let body = self.shapes(shapes);
        let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let id = format!("k{:x}", body.bytes().fold(0xcbf2_9ce4_8422_2325, fnv) >> 16);
        if self.defined.insert(id.clone()) {
            self.definitions.push_str(&format!("<g id=\"{id}\">\n{body}</g>\n"));
        }
        self.ids.insert(shapes.as_ptr(), (Rc::clone(shapes), id.clone()));
        id
    }
}

fn placement(at: Point, scale: f32) -> String {
    let mut steps = Vec::new();
    if at != [0.0; 2] {
        steps.push(format!("translate({} {})", fixed(at[0]), fixed(at[1])));
    }
    if scale != 1.0 {
        steps.push(format!("scale({})", (f64::from(scale) * 1e5).round() / 1e5));
    }
    if steps.is_empty() { String::new() } else { format!(" transform=\"{}\"", steps.join(" ")) }
}

fn path_data(path: &Path) -> String {
    let mut data = String::new();
    let mut pen = [Fixed(0); 2];
    for &segment in &path.0 {
        let from = pen;
        let mut relative = |point: Point| {
            pen = point.map(fixed);
            [0, 1].map(|axis| Fixed(pen[axis].0 - from[axis].0))
        };
        let written = match segment {
            Segment::Move(to) => {
                pen = to.map(fixed);
                write!(data, "M{} {}", pen[0], pen[1])
            }
            Segment::Line(to) => match relative(to) {
                [Fixed(0), Fixed(0)] => Ok(()),
                [x, Fixed(0)] => write!(data, "h{x}"),
                [Fixed(0), y] => write!(data, "v{y}"),
                [x, y] => write!(data, "l{x} {y}"),
            },
            Segment::Curve(control, to) => {
                let ([a, b], [x, y]) = (relative(control), relative(to));
                write!(data, "q{a} {b} {x} {y}")
            }
            Segment::Close => write!(data, "z"),
            Segment::Circle([x, y], radius) => {
                let r = fixed(radius);
                let (left, y, across) = (Fixed(fixed(x).0 - r.0), fixed(y), Fixed(2 * r.0));
                write!(data, "M{left} {y}a{r} {r} 0 0 0 {across} 0a{r} {r} 0 0 0-{across} 0z")
            }
        };
        written.expect("a string takes any text");
    }
    data
}

fn bar_data(runs: &[Run]) -> String {
    let mut data = String::new();
    let mut pen = None;
    for &Run { row, column, length } in runs {
        let written = match pen {
            Some((y, x)) if y == row => write!(data, "m{} 0h{length}", column - x),
            _ => write!(data, "M{column} {row}.5h{length}"),
        };
        written.expect("a string takes any text");
        pen = Some((row, column + length));
    }
    data
}
