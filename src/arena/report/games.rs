//! The part of a tournament's page that links each pair to the records of its games.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use maud::{Markup, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::{Report, ReportOptions};
use crate::{
    arena::records::{INDEX, records_in},
    model::words::{joined, printable},
};

/// A page has about this many links at most. The folder's index lists every game.
const MAX_LINKS: usize = 20_000;
const MAX_LINKS_PER_PAIR: usize = 100;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

#[derive(Default)]
pub(super) struct Games {
    /// The folder of the records, as seen from the page.
    folder: PathBuf,
    /// For each pair of entrants, the number of each game and the name of its record.
    by_pair: BTreeMap<[usize; 2], Vec<(u64, PathBuf)>>,
}

impl Games {
    pub fn find(report: &Report, options: &ReportOptions) -> io::Result<Self> {
        let Some((records, page)) = options.records.as_ref().zip(options.html.as_ref()) else {
            return Ok(Self::default());
        };
        let cannot_read =
            |error| io::Error::other(format!("cannot read {}: {error}", records.display()));
        let records = records.canonicalize().map_err(cannot_read)?;
        // A page that goes to a pipe will probably be saved in the working folder.
        let is_pipe = page.exists() && !page.is_file();
        let beside_page = if is_pipe {
            Path::new(".").to_owned()
        } else {
            Path::new(".").join(page).with_file_name("")
        };
        let folder = pathdiff::diff_paths(&records, beside_page.canonicalize()?)
            .unwrap_or_else(|| records.clone());
        let schedule = &report.ledger.schedule;
        let mut by_pair = BTreeMap::<_, Vec<_>>::new();
        for (game, path) in records_in(&records)?.range(..schedule.game_count()) {
            let name = path.file_name().unwrap_or_default().into();
            by_pair.entry(sorted(schedule.locate(*game).1)).or_default().push((game + 1, name));
        }
        Ok(Self { folder, by_pair })
    }

    /// The id of the pair's list, if it has one.
    pub fn id(&self, pair: [usize; 2]) -> Option<String> {
        let [a, b] = sorted(pair);
        self.by_pair.contains_key(&[a, b]).then(|| format!("games-{}-{}", a + 1, b + 1))
    }

    pub fn markup(&self, report: &Report) -> Markup {
        let shown = (MAX_LINKS / self.by_pair.len().max(1)).clamp(1, MAX_LINKS_PER_PAIR);
        let name = |entrant: usize| printable(&report.ledger.settings.entrants[entrant].name);
        html! {
            @if !self.by_pair.is_empty() {
                h2 { "Games" }
                p.muted { "Each number is a game's record. Watch it with " code { "battleship replay FILE --view tui" } "." }
                ul.games { @for (&pair, games) in &self.by_pair {
                    li id=[self.id(pair)] {
                        b { (name(pair[0])) " and " (name(pair[1])) } ": "
                        @for (number, record) in games.iter().take(shown) { a href=(self.address(record)) { (number) } " " }
                        @if games.len() > shown { a href=(self.address(INDEX.as_ref())) { "and " (games.len() - shown) " more" } }
                    }
                } }
            }
        }
    }

    fn address(&self, file: &Path) -> String {
        let path = self.folder.join(file);
        joined(path.iter().map(|part| percent_encode(part.as_encoded_bytes(), ESCAPED)), "/")
    }
}

fn sorted([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}
