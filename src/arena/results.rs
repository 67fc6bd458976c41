//! A results file: a heading with the settings, then a line for each complete series.
//! `docs/formats.md` gives the format.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Sprt, schedule::Schedule, series_result::SeriesResult, settings::Settings};
use crate::{model::words::printable_json, system::output_kind::RESULTS_START};

const VERSION: u64 = 2;
const MAX_MIB: u64 = 1024;
/// Far longer than the heading of the largest tournament.
const MAX_LINE_MIB: u64 = 16;

#[derive(Serialize, Deserialize)]
struct Heading<T> {
    battleship_results: u64,
    #[serde(flatten)]
    settings: T,
}

/// A line number, and a message.
type LineError = (usize, String);

pub(crate) struct Results {
    /// All the headings merged. The number of games is the largest that any of them asks for.
    pub settings: Settings,
    /// Keyed by number and length, since a short last series is replayed if the tournament grows.
    pub series: BTreeMap<(u64, u64), SeriesResult>,
    /// The length of the file in bytes, without a last line that a crash left incomplete.
    pub whole_length: u64,
    /// Whether the last of those bytes is a newline.
    pub ends_a_line: bool,
}

impl Results {
    /// `None` if the file is blank, or has only an incomplete first line.
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        Self::of_file(&File::open(path).map_err(|error| cannot_read(path, error))?, path)
    }

    pub(super) fn of_file(file: &File, path: &Path) -> io::Result<Option<Self>> {
        if file.metadata()?.len() > MAX_MIB << 20 {
            return Err(cannot_read(path, over_the_limit()));
        }
        Self::read(BufReader::new(file)).map_err(|(line, cause)| {
            io::Error::other(format!("{}:{line}: {cause}", path.display()))
        })
    }

    pub fn read(mut input: impl BufRead) -> Result<Option<Self>, LineError> {
        let mut reader: Option<BodyReader> = None;
        let mut line = Vec::new();
        let mut length = 0;
        for number in 1.. {
            line.clear();
            let read = (&mut input).take(MAX_LINE_MIB << 20).read_until(b'\n', &mut line);
            length += read.map_err(|error| (number, error.to_string()))? as u64;
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            let is_whole = line.ends_with(b"\n");
            let is_last = !is_whole && (line.len() as u64) < MAX_LINE_MIB << 20;
            let is_torn = is_last && serde_json::from_slice::<serde::de::IgnoredAny>(text).is_err();
            if line.is_empty() || is_torn && (reader.is_some() || starts_a_heading(text)) {
                break;
            }
            let taken = match &mut reader {
                _ if length > MAX_MIB << 20 => Err(over_the_limit()),
                _ if text.is_empty() => Ok(()),
                Some(reader) => reader.take(text),
                None => settings(text).map(|settings| reader = Some(BodyReader::new(settings))),
            };
            taken.map_err(|cause| (number, cause))?;
            if let Some(BodyReader { results, .. }) = &mut reader {
                (results.whole_length, results.ends_a_line) = (length, is_whole);
            }
        }
        Ok(reader.map(|reader| reader.results))
    }

    /// Adds another file of the same tournament. An error says how the two differ.
    pub fn merge(&mut self, other: Self) -> Result<(), String> {
        self.settings.merge(&other.settings).map_err(|what| format!("they differ in {what}"))?;
        other.series.into_values().try_for_each(|result| self.add(result))
    }

    fn add(&mut self, result: SeriesResult) -> Result<(), String> {
        match self.series.entry((result.series, result.games())) {
            Entry::Vacant(place) => drop(place.insert(result)),
            Entry::Occupied(known) if known.get().has_same_results(&result) => {}
            Entry::Occupied(_) => {
                return Err(format!(
                    "series {} was played twice, with different results; keep only one of its two lines",
                    result.series
                ));
            }
        }
        Ok(())
    }

    pub fn heading_line(settings: &Settings) -> String {
        printable_json(&json!(Heading { battleship_results: VERSION, settings })) + "\n"
    }

    pub fn series_line(result: &SeriesResult) -> String {
        printable_json(&json!(result)) + "\n"
    }
}

struct BodyReader {
    results: Results,
    /// One for each number of games that a heading has asked for.
    schedules: Vec<Schedule>,
}

impl BodyReader {
    fn new(settings: Settings) -> Self {
        let schedules = vec![settings.schedule()];
        let series = BTreeMap::new();
        Self {
            results: Results { settings, series, whole_length: 0, ends_a_line: true },
            schedules,
        }
    }

    fn take(&mut self, line: &[u8]) -> Result<(), String> {
        match (serde_json::from_slice(line), &mut self.results.settings) {
            (Ok(result), _) => self.take_series(result),
            // A file has several headings if the tournament grew, or files were concatenated.
            (Err(error), known) => {
                let other = settings(line).map_err(|cause| match starts_a_heading(line) {
                    true => cause,
                    false => format!("the line is damaged: {error}"),
                })?;
                known.merge(&other).map_err(|what| format!("this tournament differs in {what}"))?;
                if self.schedules.iter().all(|schedule| schedule.format != other.format) {
                    self.schedules.push(other.schedule());
                }
                Ok(())
            }
        }
    }

    fn take_series(&mut self, result: SeriesResult) -> Result<(), String> {
        let is_scheduled = |schedule: &Schedule| {
            schedule.has_whole(&result)
                && self.results.settings.has_pair(schedule.pair_of(result.series))
        };
        if !forfeits_are_losses(&result) {
            return Err("the line is damaged: it has more forfeits than losses".to_owned());
        } else if !self.schedules.iter().any(is_scheduled) {
            return Err("this tournament has no such series".to_owned());
        }
        self.results.add(result)
    }
}

fn starts_a_heading(line: &[u8]) -> bool {
    line.iter().zip(RESULTS_START.bytes()).all(|(&byte, wanted)| byte == wanted)
}

fn over_the_limit() -> String {
    format!("it is over the limit of {MAX_MIB} MiB")
}

fn cannot_read(path: &Path, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot read {}: {cause}", path.display()))
}

fn forfeits_are_losses(result: &SeriesResult) -> bool {
    result.scores.iter().zip(result.scores.iter().rev()).all(|(own, other)| {
        let forfeits = own.forfeits.iter().map(|forfeits| u128::from(forfeits.count));
        forfeits.sum::<u128>() <= other.wins.into()
    })
}

fn settings(line: &[u8]) -> Result<Settings, String> {
    let heading: Heading<serde_json::Value> = serde_json::from_slice(line)
        .map_err(|_| "this is not a file that `tournament --results` wrote")?;
    if !(1..=VERSION).contains(&heading.battleship_results) {
        return Err(format!(
            "a version {} results file needs a newer battleship",
            heading.battleship_results
        ));
    }
    let mut settings: Settings = serde_json::from_value(heading.settings)
        .map_err(|error| format!("the line is damaged: {error}"))?;
    if heading.battleship_results == 1 {
        settings.rules = settings.rules.as_in_first_release();
    }
    let is_allowed = |Sprt(low, high)| format!("{low},{high}").parse::<Sprt>().is_ok();
    (settings.is_valid() && settings.sprt.is_none_or(is_allowed))
        .then_some(settings)
        .ok_or_else(|| "the line is damaged: no such tournament can be played".to_owned())
}

#[test]
fn a_file_torn_at_any_byte_keeps_its_whole_series() {
    let file = include_bytes!("../../tests/fixtures/version-1.results");
    let ends: Vec<_> = (0..file.len()).filter(|&at| file[at] == b'\n').collect();
    for length in 0..ends[0] {
        assert!(Results::read(&file[..length]).unwrap().is_none());
    }
    for length in ends[0]..file.len() {
        let results = Results::read(&file[..length]).unwrap().unwrap();
        assert_eq!(results.series.len(), ends[1..].iter().filter(|&&end| end <= length).count());
        assert!(file[..results.whole_length as usize].trim_ascii_end().ends_with(b"}"));
    }
}
