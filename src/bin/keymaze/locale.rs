//! The language of what people read.

use std::env;
use std::sync::LazyLock;

static IS_KOREAN: LazyLock<bool> = LazyLock::new(|| {
    // On Windows and macOS the system's own setting takes no notice of these.
    let variables = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().flat_map(env::var);
    let locale = variables.chain(sys_locale::get_locale()).find(|locale| !locale.is_empty());
    locale.is_some_and(|locale| locale.split(['_', '-', '.', '@']).next() == Some("ko"))
});

/// A finished English message in the user's language.
pub fn say(english: &str) -> String {
    if *IS_KOREAN { keymaze::front::korean(english) } else { english.to_owned() }
}
