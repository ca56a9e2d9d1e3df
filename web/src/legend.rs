//! Changing a legend's text, with its comments and its order kept.

use keymaze::{Goal, Legend, Level};
use toml_edit::{DocumentMut, Item, Value, table, value};

use crate::fault::Fault;
use crate::input::Input;

pub struct LegendText(DocumentMut);

impl LegendText {
    /// With none, it is one that changes nothing. A puzzle's and a built-in one have no text.
    pub fn of(input: &Input) -> Option<Self> {
        let goal = match input.text.parse().map(|level: Level| level.goal()) {
            Ok(Goal::Keys) if input.option("exits").is_none() => "goal = \"keys\"\n",
            _ => "",
        };
        let plain = format!("inherit = true\n{goal}");
        let document = input.option("legend").unwrap_or(&plain).parse().ok()?;
        input.option("puzzle").is_none().then_some(Self(document))
    }

    /// Whether it is a room graph, and so no legend.
    pub fn is_graph(text: &str) -> bool {
        let is_list = |item: &Item| item.is_array() || item.is_array_of_tables();
        text.contains("passages")
            && text.parse().is_ok_and(|it: DocumentMut| it.get("passages").is_some_and(is_list))
    }

    pub fn add_symbols(&mut self, symbols: &[[String; 2]]) -> Result<(), Fault> {
        for [symbol, meaning] in symbols {
            let meaning: Value = meaning.parse().map_err(Fault::new)?;
            self.0["tiles"].or_insert(table())[symbol] = value(meaning);
        }
        Ok(())
    }

    pub fn add_gravity(&mut self) {
        let jumps: Value = "[{ up = 2, across = 3 }]".parse().expect("it is TOML");
        self.0["gravity"] = value(true);
        self.0["jumps"].or_insert(value(jumps));
    }

    /// Takes in those of the options that a legend can have.
    pub fn add_rules(&mut self, input: &Input) {
        for setting in ["goal", "win"] {
            if let Some(text) = input.option(setting) {
                self.0[setting] = value(text);
            }
        }
        let Some(kinds) = input.option("consumable") else { return };
        let kinds = Vec::from_iter(kinds.split(',').map(str::trim));
        let is_all = kinds.contains(&"all");
        self.0["consumable"] = value(is_all);
        let keys = self.0["keys"].or_insert(table());
        for (_, kind) in keys.as_table_like_mut().into_iter().flat_map(|keys| keys.iter_mut()) {
            kind["consumable"] = value(is_all);
        }
        for kind in kinds.into_iter().filter(|_| !is_all) {
            keys[kind]["consumable"] = value(true);
        }
        keys.as_table_mut().into_iter().for_each(|keys| keys.set_implicit(true));
    }

    /// Its text, if that is still a legend.
    pub fn finish(self) -> Result<String, Fault> {
        let text = self.0.to_string();
        text.parse::<Legend>()?;
        Ok(text)
    }
}
