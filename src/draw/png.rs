//! Shapes as pixels.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::colour::Colour;
use super::font;
use super::shapes::{Drawing, Path, Point, Run, Segment, Shape};
use crate::Error;

const MAX_PIXELS: u64 = 1 << 27;
/// A long line is stroked in pieces, since the rasteriser is slow on a path with many edges.
const SEGMENTS_PER_STROKE: usize = 256;

pub(super) fn write(drawing: &Drawing) -> Result<Vec<u8>, Error> {
    let [width, height] = drawing.size.map(|side| (side * drawing.density) as u32);
    let fits = u64::from(width) * u64::from(height) <= MAX_PIXELS;
    let mut pixmap = fits.then(|| Pixmap::new(width, height)).flatten().ok_or_else(|| {
        Error::new(format!("a PNG of {width}×{height} is past the limit of {MAX_PIXELS} pixels"))
            .with_help("an SVG has no such limit")
    })?;
    paint(&mut pixmap, &drawing.shapes, Transform::from_scale(drawing.density, drawing.density));

    // The paper is opaque, so the alpha channel says nothing.
    let mut pixels = pixmap.take();
    let count = pixels.len() / 4;
    (0..count).for_each(|pixel| pixels.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel));
    encode(&drawing.title, [width, height], png::ColorType::Rgb, &pixels[..3 * count])
        .map_err(|error| Error::new(format!("the PNG could not be encoded: {error}")))
}

pub(super) fn encode(
    title: &str,
    size: [u32; 2],
    colours: png::ColorType,
    pixels: &[u8],
) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    encoder.set_color(colours);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_itxt_chunk("Title".to_owned(), title.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(file)
}

fn paint(pixmap: &mut Pixmap, shapes: &[Shape], view: Transform) {
    let within = |[x, y]: Point, scale: f32| view.pre_translate(x, y).pre_scale(scale, scale);
    for shape in shapes {
        match shape {
            Shape::Fill(path, colour) => fill(pixmap, path, *colour, FillRule::EvenOdd, view),
            Shape::Stroke(path, colour, width) => stroke(pixmap, path, *colour, *width, view),
            Shape::Bars(runs, colour, thickness) => bars(pixmap, runs, *colour, *thickness, view),
            Shape::Text(text) => {
                let width = font::width(&text.words, text.bold) * text.size;
                let at = [text.at[0] - if text.centred { width / 2.0 } else { 0.0 }, text.at[1]];
                let outline = font::outline(&text.words, text.bold, at, text.size);
                fill(pixmap, &outline, text.colour, FillRule::Winding, view);
            }
            Shape::Image(image) => {
                let view = within([0.0; 2], 1.0 / image.pitch);
                pixmap.draw_pixmap(0, 0, image.pixels.as_ref(), &Default::default(), view, None);
            }
            Shape::Group(shapes, at, scale) => paint(pixmap, shapes, within(*at, *scale)),
            Shape::Stamp(shapes, at, scale) => paint(pixmap, shapes, within(*at, *scale)),
        }
    }
}

fn brush(colour: Colour) -> Paint<'static> {
    let [red, green, blue, alpha] = colour.light();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn fill(pixmap: &mut Pixmap, path: &Path, colour: Colour, rule: FillRule, view: Transform) {
    if let Some(path) = build(None, &path.0, view) {
        pixmap.fill_path(&path, &brush(colour), rule, Transform::identity(), None);
    }
}

fn stroke(pixmap: &mut Pixmap, path: &Path, colour: Colour, width: f32, view: Transform) {
    let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
    let stroke = Stroke { width: width * view.sx, line_cap, line_join, ..Stroke::default() };
    let mut pen = None;
    for piece in path.0.chunks(SEGMENTS_PER_STROKE) {
        if let Some(path) = build(pen, piece, view) {
            pixmap.stroke_path(&path, &brush(colour), &stroke, Transform::identity(), None);
        }
        pen = match piece[piece.len() - 1] {
            Segment::Move(end) | Segment::Line(end) | Segment::Curve(_, end) => Some(end),
            Segment::Close | Segment::Circle(..) => None,
        };
    }
}

/// Bars cover whole pixels, and are written straight into the rows.
fn bars(pixmap: &mut Pixmap, runs: &[Run], colour: Colour, thickness: f32, view: Transform) {
    let (width, colour) = (pixmap.width() as usize, colour.light());
    let x = |column: usize| (view.tx + view.sx * column as f32).round() as usize;
    let y = |row: f32| (view.ty + view.sy * row).round() as usize;
    let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
    for &Run { row, column, length } in runs {
        let top = y(row as f32 + 0.5 - thickness / 2.0);
        for line in top..y(row as f32 + 0.5 + thickness / 2.0).max(top + 1) {
            pixels[line * width..][x(column)..x(column + length)].fill(colour);
        }
    }
}

/// The path in pixels, where the rasteriser's tolerances are meant to apply.
fn build(from: Option<Point>, segments: &[Segment], view: Transform) -> Option<tiny_skia::Path> {
    let place = |[x, y]: Point| (view.tx + view.sx * x, view.ty + view.sy * y);
    let mut path = PathBuilder::new();
    for segment in from.map(Segment::Move).iter().chain(segments) {
        match *segment {
            Segment::Move(to) => path.move_to(place(to).0, place(to).1),
            Segment::Line(to) => path.line_to(place(to).0, place(to).1),
            Segment::Curve(via, to) => {
                path.quad_to(place(via).0, place(via).1, place(to).0, place(to).1)
            }
            Segment::Close => path.close(),
            Segment::Circle(at, radius) => {
                path.push_circle(place(at).0, place(at).1, radius * view.sx)
            }
        }
    }
    path.finish()
}
