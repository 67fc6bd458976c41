//! What each fuzz target checks: a function that takes any bytes, and panics if a promise is broken.
//!
//! None runs a command, or opens a file or a socket. `cargo test` replays `seeds/` through them.

mod bot;
mod engine;
#[cfg(feature = "server")]
pub mod link;
mod position;
mod record;
mod results;
mod script;
mod table;
mod typed;

pub use bot::bot;
pub use engine::engine;
pub use position::position;
pub use record::record;
pub use results::results;
pub use script::script;
pub use table::table;
pub use typed::typed;

use crate::model::{Coord, Layout, RuleOptions};

/// What an input's first line asks for, in a comment such as `# rules=classic size=7`.
fn rule_options(input: &[u8]) -> RuleOptions {
    let first = input.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let first = String::from_utf8_lossy(first);
    let option =
        |key: &str| first.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    RuleOptions::read(option).ok().filter(|options| options.rules().is_ok()).unwrap_or_default()
}

/// A whole fleet, and the shots that follow it.
#[derive(Debug, PartialEq)]
struct Moves {
    layout: Layout,
    shots: Vec<Coord>,
}

impl Moves {
    fn as_script(&self) -> String {
        let puts = self.layout.crafts().iter().map(|craft| format!("{craft}\n"));
        let shots = self.shots.iter().map(|cell| format!("shoot {}\n", cell.words()));
        puts.chain(["endput\n".to_owned()]).chain(shots).collect()
    }
}

/// A message says something, on one line, and cannot steer a terminal.
#[track_caller]
fn assert_readable(message: impl ToString) {
    // Not the product's own list, which would hide a gap in it.
    let steers = |c: char| c.is_control() || ('\u{2028}'..='\u{202e}').contains(&c);
    let message = message.to_string();
    assert!(!message.is_empty() && !message.contains(steers), "unreadable: {message:?}");
}

#[cfg(test)]
mod tests;
