//! Colours, by what they are for.

/// The hues are six of Okabe and Ito's, which stay apart under the common colour blindnesses.
pub(super) const HUES: usize = 6;

type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Colour {
    Paper,
    Text,
    Muted,
    Wall,
    /// The walls of a maze so large that dark ones would hide the route.
    PaleWall,
    Floor,
    /// Lines between cells.
    Grid,
    /// Floor in reach.
    Lit,
    /// Floor out of reach.
    Unlit,
    /// Floor that the search has seen.
    Seen,
    /// Rules and borders.
    Line,
    Rubble,
    Wood,
    WoodEdge,
    Stone,
    Hole,
    // Ground is translucent, so that it still shows whether it is in reach.
    Ice,
    Belt,
    Sand,
    /// Over a game's own tiles: what can be walked on, and what cannot.
    Open,
    Shut,
    Alarm,
    /// The stage that ends the route, which heads for no key.
    LastStage,
    Hue(u8),
    /// Letters on that hue.
    OnHue(u8),
    /// One that a name or a legend asks for.
    Chosen(Rgb),
    OnChosen(Rgb),
}

impl Colour {
    /// That of the first word in a name which CSS knows as a colour, a little softened.
    pub fn named(name: &str) -> Option<Self> {
        let mut words = name.split(|letter: char| !letter.is_alphabetic());
        Some(Self::Chosen(match words.find_map(crate::base::parse_colour)? {
            // Pure blue is too near the route's last stage, and greyed yellow looks green.
            [0, 0, 0xff] => [0x1f, 0x66, 0xe5],
            [0xff, 0xff, 0] => [0xfa, 0xd6, 0x1e],
            rgb => mix(rgb, 0x78, 24),
        }))
    }

    /// Its name in a style sheet, and its colour on light and on dark paper as `0xRRGGBBAA`.
    fn definition(self) -> (&'static str, [u32; 2]) {
        const HUE: [[u32; 2]; HUES] = [
            [0x0072b2ff, 0x3d9be9ff],
            [0xe69f00ff, 0xf0b429ff],
            [0x009e73ff, 0x1cb98dff],
            [0xcc79a7ff, 0xde8fbbff],
            [0x56b4e9ff, 0x9bd7f7ff],
            [0xd55e00ff, 0xec7424ff],
        ];
        let opaque = |[red, green, blue]: Rgb| u32::from_be_bytes([red, green, blue, 0xff]);
        match self {
            Self::Paper => ("paper", [0xffffffff, 0x171b23ff]),
            Self::Text => ("text", [0x1c2230ff, 0xe9ecf2ff]),
            Self::Muted => ("muted", [0x5f6878ff, 0x9ba5b7ff]),
            Self::Wall => ("wall", [0x394257ff, 0x07090dff]),
            Self::PaleWall => ("pale-wall", [0xc6cbd6ff, 0x0d1016ff]),
            Self::Floor => ("floor", [0xfaf8f3ff, 0x2d3545ff]),
            Self::Grid => ("grid", [0x39425718, 0x07090d38]),
            Self::Lit => ("lit", [0xfff7dcff, 0x4d4a3cff]),
            Self::Unlit => ("unlit", [0x9aa1b0ff, 0x1d222dff]),
            Self::Seen => ("seen", [0xb4dcf3ff, 0x24598cff]),
            Self::Line => ("line", [0xd3d7dfff, 0x363e50ff]),
            Self::Rubble => ("rubble", [0xb9ab98ff, 0x7a6c5aff]),
            Self::Wood => ("wood", [0xdcab6bff, 0xc4935aff]),
            Self::WoodEdge => ("wood-edge", [0x80532aff, 0x6b431fff]),
            Self::Stone => ("stone", [0xc9cedaff, 0x59647aff]),
            Self::Hole => ("hole", [0x0e1118ff, 0x000000ff]),
            Self::Ice => ("ice", [0x5cc2f566, 0x7fd0ff55]),
            Self::Belt => ("belt", [0x5f687838, 0x9ba5b738]),
            Self::Sand => ("sand", [0xd2ac6a66, 0xd2ac6a4d]),
            Self::Open => ("open", [0xffffff59, 0xffffff26]),
            Self::Shut => ("shut", [0xd0103a66, 0xd0103a66]),
            Self::Alarm => ("alarm", [0xd0103aff, 0xff6b81ff]),
            Self::LastStage => ("last-stage", [0x4b2e91ff, 0xe6defcff]),
            Self::Hue(hue) => ("hue", HUE[usize::from(hue)]),
            Self::OnHue(0 | 2 | 5) => ("on-hue", [0xffffffff, 0x0b0d11ff]),
            Self::OnChosen(rgb) if luma(rgb) < 140 => ("on-chosen", [0xffffffff, 0x0b0d11ff]),
            Self::OnHue(_) => ("on-hue", [0x14181fff, 0x0b0d11ff]),
            Self::OnChosen(_) => ("on-chosen", [0x14181fff, 0x0b0d11ff]),
            Self::Chosen(rgb) => ("chosen", [rgb, on_dark(rgb)].map(opaque)),
        }
    }

    /// Its declaration in a style sheet, for light and dark paper.
    pub fn variable(&self) -> String {
        format!(" --{}: light-dark({});", self.name(), self.css().join(", "))
    }

    pub fn name(self) -> String {
        let name = self.definition().0;
        match self {
            Self::Hue(hue) | Self::OnHue(hue) => format!("{name}-{hue}"),
            Self::Chosen([r, g, b]) | Self::OnChosen([r, g, b]) => {
                format!("{name}-{r:02x}{g:02x}{b:02x}")
            }
            _ => name.to_owned(),
        }
    }

    pub fn light(self) -> [u8; 4] {
        self.definition().1[0].to_be_bytes()
    }

    /// `#rrggbbaa` on light and on dark paper.
    pub fn css(self) -> [String; 2] {
        self.definition().1.map(|colour| format!("#{colour:08x}"))
    }

    /// The nearest of a terminal's 256 colours that shows on both light and dark.
    pub fn terminal(self) -> Option<u8> {
        Some(match self {
            Self::Hue(hue) => [32, 172, 36, 175, 74, 166][usize::from(hue)],
            Self::LastStage => 99,
            Self::Wall => 60,
            Self::Muted => 244,
            Self::Lit => 178,
            Self::Rubble | Self::Sand => 137,
            Self::Wood => 130,
            Self::Ice => 38,
            Self::Alarm => 197,
            Self::Chosen(rgb) => {
                let rgb = if self.is_pale() { mix(rgb, 0, 20) } else { on_dark(rgb) };
                // The levels of the colour cube are 0, and from 95 on in steps of 40.
                16 + rgb.iter().fold(0, |cube, part| 6 * cube + part.saturating_sub(35) / 40)
            }
            _ => return None,
        })
    }

    /// The colour for letters on this one.
    pub fn contrast(self) -> Self {
        match self {
            Self::Hue(hue) => Self::OnHue(hue),
            Self::Chosen(rgb) => Self::OnChosen(rgb),
            _ => Self::Paper,
        }
    }

    /// Whether it is hard to see on the floor.
    pub fn is_pale(self) -> bool {
        matches!(self, Self::Chosen(rgb) if luma(rgb) > 185)
    }

    /// The colour that parts a sign of this one from what lies under it.
    pub fn outline(self) -> Self {
        if self.is_pale() { Self::Muted } else { Self::Floor }
    }

    /// The colour for thin lines that stand for this one.
    pub fn for_lines(self) -> Self {
        match self {
            Self::Chosen(rgb) if self.is_pale() => Self::Chosen(mix(rgb, 0, 22)),
            _ => self,
        }
    }

    pub fn distance(self, other: Self) -> u32 {
        let parts = self.light().into_iter().zip(other.light());
        parts.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
    }
}

fn luma([red, green, blue]: Rgb) -> u32 {
    (30 * u32::from(red) + 59 * u32::from(green) + 11 * u32::from(blue)) / 100
}

fn mix(rgb: Rgb, grey: u32, percent: u32) -> Rgb {
    rgb.map(|part| ((u32::from(part) * (100 - percent) + grey * percent) / 100) as u8)
}

/// Lightened as far as dark paper needs.
fn on_dark(rgb: Rgb) -> Rgb {
    mix(rgb, 0xff, 100 * 130_u32.saturating_sub(luma(rgb)) / (256 - luma(rgb)))
}
