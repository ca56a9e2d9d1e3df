//! A legend to start from. What the files do not settle, it asks.

mod line;
mod locks;
mod meaning;
mod role;
mod spelling;
mod symbols;
mod tables;
mod view;

use std::collections::BTreeSet;

use super::join::in_file;
use super::{Content, Map, sheets_of};
use crate::{Error, Legend, Reader, decode};

/// What a draft has to say of some maps or texts.
#[derive(Default)]
struct Section {
    /// Those that go above all tables.
    settings: String,
    table: String,
    /// The kinds of key that are or may be in use.
    kinds: BTreeSet<String>,
    /// The answers, or other maps, may bring further kinds.
    has_other_kinds: bool,
}

impl Legend {
    /// The TOML of a legend to start from: a line for each kind of piece or symbol in the maps.
    /// What they do not settle is `"?"`, with the choices beside it, and must be answered before the
    /// legend can be parsed.
    ///
    /// # Errors
    /// If a text holds no grid.
    pub fn draft(maps: &[Map]) -> Result<String, Error> {
        let draft = lines(maps, None)?;
        let mut advice = String::new();
        for word in ["start", "exit"].into_iter().filter(|it| !draft.contains(&format!("\"{it}\"")))
        {
            advice += &format!(
                "# No {word} was found: make something \"{word}\", or pass --{word} ROW,COLUMN.\n"
            );
        }
        Ok(format!("# A draft. Answer each question, then run `keymaze check`.\n{advice}{draft}"))
    }

    /// As [`draft`](Self::draft), but only the lines that this legend lacks. There may be none.
    ///
    /// # Errors
    /// If a text holds no grid.
    pub fn draft_missing(&self, maps: &[Map]) -> Result<String, Error> {
        let lines = lines(maps, Some(self))?;
        if lines.is_empty() {
            return Ok(lines);
        }
        Ok(format!("# What the legend lacks. Put each line with those of its sort.\n{lines}"))
    }
}

fn lines(maps: &[Map], known: Option<&Legend>) -> Result<String, Error> {
    let mut texts = Vec::new();
    for map in maps {
        if let Content::Text { name, bytes } = &map.0 {
            let text = decode(bytes);
            let mut words = text.split(|c: char| c.is_whitespace() || ",;[]".contains(c));
            let is_integer = |word: &str| word.is_empty() || word.parse::<i32>().is_ok();
            let reader = Reader::new().legend(Legend::for_drafts(words.all(is_integer)));
            texts.push(reader.read_text(&text).map_err(in_file(name))?.0);
        }
    }
    let sheets = sheets_of(maps);
    let is_side_view =
        known.map_or_else(|| view::is_side_view(&sheets, &texts), |it| it.rules.gravity.is_some());
    let sections =
        [tables::draft(&sheets, known, is_side_view), symbols::draft(&texts, known, is_side_view)];
    let mut settings = String::from_iter(sections.iter().map(|section| &*section.settings));
    let mut tables = String::from_iter(sections.iter().map(|section| &*section.table));

    if is_side_view && known.is_none() {
        settings.insert_str(0, view::QUESTIONS);
    }
    // No map says whether a key is spent, and that is the usual cause of a soft-lock.
    if known.is_none_or(|legend| legend.spends_others.is_none()) {
        let question =
            |keys| format!("consumable = \"?\"  # true if a door uses up {keys}, or false\n");
        let kinds = BTreeSet::from_iter(sections.iter().flat_map(|section| &section.kinds));
        for kind in kinds {
            if known.is_none_or(|legend| !legend.spent.contains_key(kind)) {
                tables += &format!("\n[keys.{}]\n{}", spelling::key(kind), question("this key"));
            }
        }
        if sections.iter().any(|section| section.has_other_kinds) {
            settings += &question("any key that has no table under `keys`");
        }
    }
    Ok(if settings.is_empty() { tables } else { format!("\n{settings}{tables}") })
}
