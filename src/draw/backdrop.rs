//! An editor's map as the editor shows it, to lie under what its pieces were taken to mean.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::sync::Arc;

use tiny_skia::{
    Color, ColorU8, FilterQuality, Paint, PathBuilder, Pattern, Pixmap, Rect, SpreadMode, Stroke,
    Transform,
};

use crate::Reading;
use crate::read::{Cutout, Sprite};

/// Of the backdrop, and of any one image.
const MAX_PIXELS: usize = 1 << 24;
const LEAST_PITCH: f64 = 16.0;

#[derive(Clone, Debug)]
pub(super) struct Backdrop {
    pub pixels: Pixmap,
    /// The pixels across a cell.
    pub pitch: f32,
}

/// The backdrop of a level that is of an editor's maps, and a note on each image that it lacks.
pub(super) fn paint(
    reading: &Reading,
    load: &mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
) -> Option<(Backdrop, Vec<String>)> {
    let maze = reading.level().maze();
    let (rows, columns) = (maze.rows(), maze.columns());
    let most = (MAX_PIXELS / (rows * columns)).isqrt();
    let pitch = (reading.pitch()?.max(LEAST_PITCH) as usize).min(most);
    let mut pixels = Pixmap::new((columns * pitch) as u32, (rows * pitch) as u32)?;
    pixels.fill(Color::WHITE);
    let view = Transform::from_scale(pitch as f32, pitch as f32);

    let mut images = BTreeMap::<Arc<str>, io::Result<Pixmap>>::new();
    reading.each_sprite(&mut |sprite| {
        let Cutout { path, clear, .. } = &sprite.cutout;
        let image = images.entry(path.clone()).or_insert_with(|| decode(&load(path)?, *clear));
        if let Ok(image) = image {
            stamp(&mut pixels, image, &sprite, view);
        }
    });

    let (mut grey, line) = (Paint::default(), Stroke { width: 0.07, ..Stroke::default() });
    grey.set_color_rgba8(0x80, 0x80, 0x80, 0xff);
    for points in reading.outlines() {
        let mut path = PathBuilder::new();
        for [x, y] in points.into_iter().map(|point| point.map(|length| length as f32)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        if let Some(path) = path.finish() {
            pixels.stroke_path(&path, &grey, &line, view, None);
        }
    }
    let note = |(path, image): (Arc<str>, io::Result<_>)| {
        Some(format!("The image {path:?} is left out: {}.", image.err()?))
    };
    Some((Backdrop { pixels, pitch: pitch as f32 }, images.into_iter().filter_map(note).collect()))
}

fn stamp(pixels: &mut Pixmap, image: &Pixmap, sprite: &Sprite, view: Transform) {
    let Sprite { cutout: Cutout { corner, size, .. }, middle, sides: [top, left] } = sprite;
    let [[x, y], [width, height], [middle_x, middle_y], top, left] =
        [corner, size, middle, top, left].map(|point| point.map(|length| length as f32));
    let place = Transform::from_row(top[0], top[1], left[0], left[1], middle_x, middle_y)
        .pre_translate(-0.5, -0.5)
        .pre_scale(1.0 / width, 1.0 / height)
        .pre_translate(-x, -y);
    let (mode, quality) = (SpreadMode::Pad, FilterQuality::Nearest);
    let shader = Pattern::new(image.as_ref(), mode, quality, 1.0, Transform::identity());
    if let Some(part) = Rect::from_xywh(x, y, width, height) {
        let paint = Paint { shader, anti_alias: false, ..Paint::default() };
        pixels.fill_rect(part, &paint, view.pre_concat(place), None);
    }
}

fn decode(file: &[u8], clear: Option<[u8; 3]>) -> io::Result<Pixmap> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(|_| io::Error::other("it is no PNG"))?;
    let (width, height) = reader.info().size();
    let fits = u64::from(width) * u64::from(height) <= MAX_PIXELS as u64;
    let image = if fits { Pixmap::new(width, height) } else { None };
    let mut image = image.ok_or_else(|| io::Error::other("it is too large"))?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let channels = reader.next_frame(&mut bytes)?.color_type.samples();
    for (pixel, bytes) in image.pixels_mut().iter_mut().zip(bytes.chunks(channels)) {
        // Grey or colour, with alpha last if the count is even.
        let rgb = if channels < 3 { [bytes[0]; 3] } else { [bytes[0], bytes[1], bytes[2]] };
        let alpha = if channels % 2 == 0 { bytes[channels - 1] } else { 0xff };
        if clear != Some(rgb) {
            *pixel = ColorU8::from_rgba(rgb[0], rgb[1], rgb[2], alpha).premultiply();
        }
    }
    Ok(image)
}
