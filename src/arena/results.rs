//! A results file: a contest, then a line for each whole series. `docs/tournaments.md` gives the format.

use std::{
    fs::{File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Contest, Sprt, tally::Tally};
use crate::{model::words::printable_json, system::output_file::cannot_write};

const VERSION: u64 = 1;
const MOST_MIB: u64 = 1024;

#[derive(Serialize, Deserialize)]
struct Heading<T> {
    battleship_results: u64,
    #[serde(flatten)]
    contest: T,
}

pub(crate) struct Results {
    pub contest: Contest,
    pub tallies: Vec<Tally>,
    /// The bytes before any line that a crash tore.
    pub whole_length: usize,
}

impl Results {
    /// `None` for a file that is blank.
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        let named = |error| io::Error::other(format!("cannot read {}: {error}", path.display()));
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take((MOST_MIB << 20) + 1).read_to_end(&mut bytes))
            .map_err(named)?;
        if bytes.len() as u64 > MOST_MIB << 20 {
            return Err(named(io::Error::other(format!("it is over the limit of {MOST_MIB} MiB"))));
        }
        Self::read(&bytes).map_err(|(line, cause)| {
            io::Error::other(format!("{}:{line}: {cause}", path.display()))
        })
    }

    /// An error is a line's number, and what is wrong with it.
    pub fn read(bytes: &[u8]) -> Result<Option<Self>, (usize, String)> {
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let mut lines = (1..)
            .zip(text.split_inclusive(|&byte| byte == b'\n'))
            .filter(|(_, line)| !line.trim_ascii().is_empty());
        let Some((number, first)) = lines.next() else { return Ok(None) };
        let contest = contest(first).map_err(|cause| (number, cause))?;
        let (schedule, mut results) =
            (contest.schedule(), Self { contest, tallies: Vec::new(), whole_length: bytes.len() });
        for (number, line) in lines {
            let is_scheduled = |tally: &Tally| {
                tally.series < schedule.series_count()
                    && tally.games() == schedule.length_of(tally.series)
                    && results.contest.has_pair(schedule.pair_of(tally.series))
            };
            match serde_json::from_slice(line) {
                Ok(tally) if !forfeits_are_losses(&tally) => {
                    return Err((
                        number,
                        "the line is damaged: it has more forfeits than losses".to_owned(),
                    ));
                }
                Ok(tally) if is_scheduled(&tally) => results.tallies.push(tally),
                Ok(_) => return Err((number, "this contest has no such series".to_owned())),
                Err(_) if !line.ends_with(b"\n") => results.whole_length -= line.len(),
                // Files that were joined end to end have several headings.
                Err(_)
                    if self::contest(line)
                        .is_ok_and(|other| other.difference(&results.contest).is_none()) => {}
                Err(error) => return Err((number, format!("the line is damaged: {error}"))),
            }
        }
        Ok(Some(results))
    }

    pub fn heading_line(contest: &Contest) -> String {
        printable_json(&json!(Heading { battleship_results: VERSION, contest })) + "\n"
    }

    pub fn series_line(tally: &Tally) -> String {
        printable_json(&json!(tally)) + "\n"
    }
}

fn forfeits_are_losses(tally: &Tally) -> bool {
    tally.scores.iter().zip(tally.scores.iter().rev()).all(|(own, other)| {
        let forfeits = own.forfeits.iter().map(|forfeits| u128::from(forfeits.count));
        forfeits.sum::<u128>() <= other.wins.into()
    })
}

fn contest(line: &[u8]) -> Result<Contest, String> {
    let heading: Heading<serde_json::Value> = serde_json::from_slice(line)
        .map_err(|_| "this is not a file that `tournament --results` wrote")?;
    if heading.battleship_results != VERSION {
        return Err(format!(
            "a version {} results file needs a newer battleship",
            heading.battleship_results
        ));
    }
    let contest: Contest = serde_json::from_value(heading.contest)
        .map_err(|error| format!("the line is damaged: {error}"))?;
    let is_allowed = |Sprt(low, high)| format!("{low},{high}").parse::<Sprt>().is_ok();
    (contest.is_sound() && contest.sprt.is_none_or(is_allowed))
        .then_some(contest)
        .ok_or_else(|| "the line is damaged: no such contest can be played".to_owned())
}

/// Unbuffered, so that not even `kill -9` loses a whole series.
pub(crate) struct ResultsFile {
    path: PathBuf,
    file: File,
}

impl ResultsFile {
    /// Takes the file for this run alone. It must hold `earlier`, or else nothing.
    pub fn open(path: &Path, contest: &Contest, earlier: Option<&Results>) -> io::Result<Self> {
        let open = || {
            let mut file = File::options().create(true).append(true).open(path)?;
            if cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                return Err(io::Error::other("another battleship is adding to it"));
            }
            let (length, kept) =
                (file.metadata()?.len(), earlier.map_or(0, |results| results.whole_length as u64));
            if length > kept {
                file.set_len(kept)?;
            }
            match earlier {
                None => file.write_all(Results::heading_line(contest).as_bytes())?,
                Some(_) if !std::fs::read(path)?.ends_with(b"\n") => writeln!(file)?,
                Some(_) => {}
            }
            Ok(Self { path: path.to_owned(), file })
        };
        open().map_err(|error| cannot_write(path.display(), &error))
    }

    pub(super) fn append(&mut self, tally: &Tally) -> io::Result<()> {
        self.file
            .write_all(Results::series_line(tally).as_bytes())
            .map_err(|error| cannot_write(self.path.display(), &error))
    }
}

#[test]
fn a_file_torn_at_any_byte_keeps_its_whole_series() {
    let file = include_bytes!("../../tests/fixtures/version-1.results");
    let ends: Vec<_> = (0..file.len()).filter(|&at| file[at] == b'\n').collect();
    for length in ends[0]..file.len() {
        let results = Results::read(&file[..length]).unwrap().unwrap();
        assert_eq!(results.tallies.len(), ends[1..].iter().filter(|&&end| end <= length).count());
        assert!(file[..results.whole_length].trim_ascii_end().ends_with(b"}"));
    }
}
