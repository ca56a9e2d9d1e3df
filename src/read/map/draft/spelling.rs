//! The user's text in a draft.

/// A TOML string that is also safe to print.
pub(super) fn string(text: &str) -> String {
    let spelt = |symbol: char| match symbol {
        '"' | '\\' => format!("\\{symbol}"),
        _ if symbol == '\'' || symbol.escape_debug().len() == 1 => symbol.into(),
        _ => format!("\\U{:08X}", u32::from(symbol)),
    };
    format!("\"{}\"", text.chars().map(spelt).collect::<String>())
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

pub(super) fn key(name: &str) -> String {
    if is_identifier(name) { name.to_owned() } else { string(name) }
}

/// What stands for a property, in quotes.
pub(super) fn variable(name: &str) -> String {
    string(&match name {
        "id" | "1" => format!("${{has.{name}}}"),
        _ if is_identifier(name) => format!("${name}"),
        _ => format!("${{{name}}}"),
    })
}
