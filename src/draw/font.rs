//! The built-in typefaces, which measure all text and draw it in a PNG.

use std::sync::OnceLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::shapes::{Path, Point, Segment};
use crate::Error;

/// The fonts that an SVG asks for. None is wider than the built-in one by much, so words fit.
pub(super) const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
/// The width of the box that stands for a character that cannot be drawn.
const BOX_WIDTH: f32 = 1.1;
/// Hangul has no bold face, so it is drawn again this far to the right.
const OVERSTRIKE: f32 = 0.045;

static FACES: OnceLock<Vec<Face<'static>>> = OnceLock::new();

/// The files of the regular face, the bold one, and one for the Hangul that they lack.
pub(super) type Files = [&'static [u8]; 3];

pub(super) fn built_in() -> Files {
    [dejavu::sans::regular(), dejavu::sans::bold(), rwml_fonts::noto_sans_kr_subset()]
}

/// Comes before any text is measured. Only the first files count.
pub(super) fn load(files: Files) -> Result<(), Error> {
    if FACES.get().is_none() {
        let parse = |file| Face::parse(file, 0).map_err(|_| Error::new("the font is damaged"));
        let _ = FACES.set(files.into_iter().map(parse).collect::<Result<_, _>>()?);
    }
    Ok(())
}

fn glyph(symbol: char, bold: bool) -> Option<(&'static Face<'static>, GlyphId)> {
    // Scripts that run from right to left would come out backward, and look right to a stranger.
    if matches!(symbol, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}') {
        return None;
    }
    let index = if is_hangul(symbol) { 2 } else { usize::from(bold) };
    let face = FACES.get().expect("the font was loaded").get(index)?;
    Some((face, face.glyph_index(symbol)?))
}

fn is_hangul(symbol: char) -> bool {
    matches!(symbol, 'ㄱ'..='ㅣ' | '가'..='힣')
}

fn advance(symbol: char, bold: bool) -> f32 {
    match glyph(symbol, bold) {
        // No font that a reader of an SVG may have makes it wider.
        Some(_) if is_hangul(symbol) => 1.0,
        Some((face, glyph)) => {
            f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) / f32::from(face.units_per_em())
        }
        None => BOX_WIDTH,
    }
}

/// Joins letters of Hangul into syllables. In the names of files, macOS keeps them apart.
fn composed(text: &str) -> Vec<char> {
    let mut symbols = Vec::new();
    for symbol in text.chars().map(u32::from) {
        match (symbols.last_mut(), symbol) {
            (Some(initial @ 0x1100..=0x1112), 0x1161..=0x1175) => {
                *initial = 0xac00 + ((*initial - 0x1100) * 21 + symbol - 0x1161) * 28;
            }
            (Some(open @ 0xac00..=0xd7a3), 0x11a8..=0x11c2) if (*open - 0xac00) % 28 == 0 => {
                *open += symbol - 0x11a7;
            }
            _ => symbols.push(symbol),
        }
    }
    symbols.into_iter().filter_map(char::from_u32).collect()
}

/// The width of text of size 1.
pub(super) fn width(text: &str, bold: bool) -> f32 {
    composed(text).into_iter().map(|symbol| advance(symbol, bold)).sum()
}

/// The outline of text, to be filled by the non-zero rule. A character that the fonts lack is a
/// box with its code point in hexadecimal.
pub(super) fn outline(text: &str, bold: bool, at: Point, size: f32) -> Path {
    let mut pen = Pen { path: Path::default(), at, scale: 0.0 };
    for symbol in composed(text) {
        let next = pen.at[0] + advance(symbol, bold) * size;
        if let Some((face, glyph)) = glyph(symbol, bold) {
            pen.scale = size / f32::from(face.units_per_em());
            face.outline_glyph(glyph, &mut pen);
            if bold && is_hangul(symbol) {
                pen.at[0] += OVERSTRIKE * size;
                face.outline_glyph(glyph, &mut pen);
            }
        } else {
            pen.path.0.extend(code_box(symbol, pen.at, size));
        }
        pen.at[0] = next;
    }
    pen.path
}

fn code_box(symbol: char, [x, y]: Point, size: f32) -> Vec<Segment> {
    let at = |right: f32, down: f32| [x + right * size, y + down * size];
    let (left, right, top, bottom, edge) = (0.03, BOX_WIDTH - 0.03, -0.9, 0.2, 0.04);
    let outer = Path::rectangle(at(left, top), at(right, bottom), 0.0);
    // Drawn the other way round, which makes it a hole.
    let inner = Path::rectangle(at(right - edge, top + edge), at(left + edge, bottom - edge), 0.0);
    let digits = match u32::from(symbol) {
        code @ ..0x10000 => format!("{code:04X}"),
        code => format!("{code:06X}"),
    };
    let (upper, lower) = digits.split_at(digits.len() / 2);
    let row = |digits: &str, down| {
        let small = if digits.len() == 2 { 0.54 } else { 0.44 };
        let left = (BOX_WIDTH - small * width(digits, false)) / 2.0;
        outline(digits, false, at(left, down), small * size).0
    };
    [outer.0, inner.0, row(upper, -0.39), row(lower, 0.09)].concat()
}

struct Pen {
    path: Path,
    at: Point,
    scale: f32,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        [self.at[0] + x * self.scale, self.at[1] - y * self.scale]
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.0.push(Segment::Move(self.point(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.0.push(Segment::Line(self.point(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.0.push(Segment::Curve(self.point(x1, y1), self.point(x, y)));
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("a TrueType font has no cubic curves");
    }

    fn close(&mut self) {
        self.path.0.push(Segment::Close);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_syllable_of_hangul_has_its_own_outline() {
        load(built_in()).unwrap();
        let drawn = ('가'..='힣').filter(|&symbol| glyph(symbol, false).is_some());
        let shapes =
            drawn.map(|it| format!("{:?}", outline(&it.to_string(), false, [0.0; 2], 1.0)));
        assert_eq!(rustc_hash::FxHashSet::from_iter(shapes).len(), 2350);
        assert_eq!(width("열쇠", true), 2.0);
    }

    #[test]
    fn letters_of_hangul_are_joined_into_syllables() {
        let apart = "\u{110b}\u{1167}\u{11af}\u{1109}\u{116c}.txt \u{1100} 각\u{11a8}";
        assert_eq!(String::from_iter(composed(apart)), "열쇠.txt \u{1100} 각\u{11a8}");
    }
}
