//! Colours, by what they are for.

/// The hues are six of Okabe and Ito's, which stay apart under the common colour blindnesses.
pub(super) const HUES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Ink {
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
    Alarm,
    /// The leg that ends the route, which heads for no key.
    LastLeg,
    Hue(u8),
    /// Letters on that hue.
    OnHue(u8),
}

impl Ink {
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
            Self::Alarm => ("alarm", [0xd0103aff, 0xff6b81ff]),
            Self::LastLeg => ("last-leg", [0x4b2e91ff, 0xe6defcff]),
            Self::Hue(hue) => ("hue", HUE[usize::from(hue)]),
            Self::OnHue(0 | 2 | 5) => ("on-hue", [0xffffffff, 0x0b0d11ff]),
            Self::OnHue(_) => ("on-hue", [0x14181fff, 0x0b0d11ff]),
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Hue(hue) | Self::OnHue(hue) => format!("{}-{hue}", self.definition().0),
            _ => self.definition().0.to_owned(),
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
        match self {
            Self::Hue(hue) => Some([32, 172, 36, 175, 74, 166][usize::from(hue)]),
            Self::LastLeg => Some(99),
            Self::Wall => Some(60),
            Self::Muted => Some(244),
            Self::Lit => Some(178),
            Self::Rubble => Some(137),
            Self::Alarm => Some(197),
            _ => None,
        }
    }

    /// The ink for letters on this one.
    pub fn contrast(self) -> Self {
        if let Self::Hue(hue) = self { Self::OnHue(hue) } else { Self::Paper }
    }
}
