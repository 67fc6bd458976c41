//! Setting up one match, new or resumed, and what is said after it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{
    bot_args::{BotArgs, Referee, Stakes},
    outputs::{OutputArgs, Outputs, ViewChoice, visualiser_failure},
    terminal::{note, usage},
};
use crate::{
    game::{Driver, GameError, fresh_table},
    model::{Battle, BySide, Contestant, Dims, Rules, Side, words::quoted},
    player::{PlayerSpec, SendPlayer, rules_for, teach},
    script::record::{Note, Record},
    storage::{NoteWriter, Recorder, labels::known_as, saved},
    system::output_file::is_same_file,
};

/// A game whose players are made and whose outputs are open.
#[cfg_attr(not(feature = "tui"), expect(dead_code, reason = "some is for the full screen"))]
pub(super) struct Session {
    pub game: Driver<SendPlayer>,
    pub specs: BySide<PlayerSpec>,
    pub outputs: Outputs,
    pub view: ViewChoice,
    /// Why a person's match is not being recorded, if it isn't.
    pub warning: Option<String>,
    /// Those that the record had when it was resumed.
    pub notes: Vec<Note>,
    pub margin: NoteWriter,
    /// Last, so that it is dropped after the players.
    pub referee: Referee,
}

impl Session {
    /// `rules` is given the dimensions that the scripts ask for.
    pub fn start(
        specs: BySide<PlayerSpec>,
        names: [&str; 2],
        rules: impl FnOnce(&mut dyn FnMut() -> Option<Dims>) -> Result<Rules>,
        output: &OutputArgs,
        bots: &BotArgs,
    ) -> Result<Self> {
        let (mut specs, view) = check_players(specs, output)?;
        let referee = engage(bots, &mut specs, output.files())?;
        let (mut one, mut two) = (
            specs[Side::One].create_sendable(names[0])?,
            specs[Side::Two].create_sendable(names[1])?,
        );
        let rules = rules(&mut || match (one.dims(), two.dims()) {
            (Some(first), Some(second)) if first != second => {
                note(format!(
                    "the scripts disagree: player 1's is {first}, which decides the board, but player 2's is {second}"
                ));
                Some(first)
            }
            (first, second) => first.or(second),
        })?;
        let rules = rules_for(&specs.0, rules)?;
        let players = introduced([one, two], &specs, &rules)?;
        let seeds = withheld_seeds(&specs, |side| specs[side].lacks_seed());
        let mut outputs = output.open(&rules, view, output.recorder()?, seeds)?;
        referee.begin()?;
        let warning = add_to_history(&mut outputs, &specs);
        let (notes, margin) = (Vec::new(), outputs.margin());
        let game = Driver::new(rules, players);
        Ok(Self { game, specs, outputs, view, warning, notes, margin, referee })
    }

    /// Goes on with the record at `source`. A stand-in takes the place of the recorded player.
    pub fn resume(
        source: &Path,
        stand_ins: [Option<PlayerSpec>; 2],
        output: &OutputArgs,
        bots: &BotArgs,
    ) -> Result<Self> {
        // Before the record is read, so that no other program adds to it after that.
        let target = output.record().unwrap_or(source);
        let recorder = source.is_file().then(|| Recorder::create(target));
        let record = open_record(source)?;
        let (battle, shown) = (record.battle(), source.display());
        if battle.outcome().is_some() && record.has_ending {
            bail!("{shown}: the match has ended; `battleship replay` shows it");
        } else if output.gif().is_some_and(|gif| is_same_file(gif, source)) {
            bail!("{shown} is both an input and an output; choose another name");
        }
        let recorder =
            recorder.with_context(|| format!("{shown}: only a regular file can be resumed"))?;
        let spec = |side: Side| {
            stand_ins[side as usize]
                .clone()
                .map_or_else(|| recorded_spec(battle.contestant(side), side), Ok)
        };
        let (mut specs, view) =
            check_players(BySide([spec(Side::One)?, spec(Side::Two)?]), output)?;
        let referee = engage(bots, &mut specs, [output.files(), vec![source.to_owned()]].concat())?;

        let recorder = recorder?.continuing(source, &record)?;
        let mut outputs = output.open(
            battle.rules(),
            view,
            Some(recorder),
            // A seed that comes from the record may have been drawn.
            withheld_seeds(&specs, |side| {
                stand_ins[side as usize].is_none() || specs[side].lacks_seed()
            }),
        )?;
        let create = |side: Side| -> Result<Box<SendPlayer>> {
            let player = specs[side].create_sendable(battle.contestant(side).name());
            player.with_context(|| format!("name another player with --p{}", side.number()))
        };
        let game = Driver::resume(
            fresh_table(battle.clone()),
            introduced([create(Side::One)?, create(Side::Two)?], &specs, battle.rules())?,
        )?;
        outputs.catch_up(game.battle()).map_err(visualiser_failure)?;
        referee.begin()?;
        let warning = add_to_history(&mut outputs, &specs);
        let (notes, margin) = (record.notes.clone(), outputs.margin());
        Ok(Self { game, specs, outputs, view, warning, notes, margin, referee })
    }

    /// Prints the notes that follow a match, and dismisses the players.
    pub fn finish(self) -> Result<()> {
        // A seed gives away its player's fleet.
        if has_person(&self.specs) && self.game.has_ended() {
            self.tell_remarks();
            self.tell_seeds();
        } else if !has_person(&self.specs) && has_bot(&self.specs) {
            self.tell_seeds();
        }
        let record = self.outputs.record().filter(|_| has_person(&self.specs));
        tell_if_unfinished(self.game.battle(), record);
        drop(self.game);
        self.referee.finish()
    }

    fn tell_remarks(&self) {
        // The full screen has shown them, and the person may have had them forgotten there.
        let is_due = |remarks: &[String]| !remarks.is_empty() && self.view != ViewChoice::Tui;
        let remarks = self.game.remarks().filter(|(_, remarks)| is_due(remarks));
        let Some((side, remarks)) = remarks else { return };
        let names = known_as(Side::BOTH.map(|side| self.game.battle().contestant(side)));
        let (computer, person) = (&names[side], &names[side.opponent()]);
        note(format!("{computer} has noticed: {}", remarks.join(" ")));
        note(format!(
            "`battleship forget {}` makes it forget",
            shlex::try_quote(person).unwrap_or_default()
        ));
    }

    pub fn tell_seeds(&self) {
        for side in Side::BOTH.into_iter().filter(|&side| self.specs[side].lacks_seed()) {
            let contestant = self.game.battle().contestant(side);
            note(format!("{} plays as {}", contestant.name(), contestant.spec()));
        }
    }
}

/// Reads a record, and tells of a line that it had to ignore.
pub(super) fn open_record(path: &Path) -> Result<Record> {
    let record = Record::open(path)?;
    if let Some(line) = record.torn_line {
        note(format!(
            "{}:{line}: this last line has no newline, so it may be cut short, and is ignored",
            path.display()
        ));
    }
    Ok(record)
}

pub(super) fn has_person(specs: &BySide<PlayerSpec>) -> bool {
    specs.0.iter().any(PlayerSpec::is_person)
}

pub(super) fn has_bot(specs: &BySide<PlayerSpec>) -> bool {
    specs.0.iter().any(PlayerSpec::is_bot)
}

/// Keeps `files` from any bot in the match.
fn engage(bots: &BotArgs, specs: &mut BySide<PlayerSpec>, files: Vec<PathBuf>) -> Result<Referee> {
    let is_contested = specs.0.iter().all(|spec| spec.is_bot() || spec.is_person());
    bots.engage(&mut specs.0, &Stakes { files, seed: None, is_contested })
}

/// Has the history list a person's match. Returns a warning if it cannot.
fn add_to_history(outputs: &mut Outputs, specs: &BySide<PlayerSpec>) -> Option<String> {
    let error = has_person(specs).then(|| outputs.add_to_history())?.err()?;
    Some(format!("the menu will not be able to resume this match: {error}"))
}

/// Has a built-in player that learns go through the earlier matches of the person whom it faces.
fn introduced(
    mut players: [Box<SendPlayer>; 2],
    specs: &BySide<PlayerSpec>,
    rules: &Rules,
) -> Result<[Box<SendPlayer>; 2]> {
    for side in Side::BOTH
        .into_iter()
        .filter(|&side| !specs[side].is_bot() && specs[side.opponent()].is_person())
    {
        if players[side as usize].learns() {
            for (battle, seat) in saved::lessons(players[side.opponent() as usize].name(), rules) {
                teach(&mut *players[side as usize], &battle, seat)?;
            }
        }
    }
    Ok(players)
}

/// A seed gives its player's fleet away, so where a person plays, the specs that may have a drawn one go without.
fn withheld_seeds(
    specs: &BySide<PlayerSpec>,
    may_be_drawn: impl Fn(Side) -> bool,
) -> BySide<Option<String>> {
    let is_secret = |side| has_person(specs) && may_be_drawn(side);
    BySide::from_fn(|side| is_secret(side).then(|| specs[side].without_seed().to_string()))
}

pub(super) fn game_failure(error: GameError) -> anyhow::Error {
    match error {
        GameError::Visualiser(error) => visualiser_failure(error),
        other => other.into(),
    }
}

pub(super) fn tell_if_unfinished(battle: &Battle, record: Option<&Path>) {
    if battle.outcome().is_none() {
        let why = battle.halt_notice().map(|notice| format!(": {notice}")).unwrap_or_default();
        let how = record.map(|path| format!("; go on with `{}`", resume_command(battle, path)));
        note(format!("the match is unfinished{why}{}", how.unwrap_or_default()));
    }
}

fn resume_command(battle: &Battle, record: &Path) -> String {
    let mut words =
        vec!["battleship".to_owned(), "resume".to_owned(), record.display().to_string()];
    for side in Side::BOTH.into_iter().filter(|&side| battle.contestant(side).is_bot()) {
        words.extend([format!("--p{}", side.number()), battle.contestant(side).spec().to_owned()]);
    }
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
}

/// Refuses players that conflict with each other or with the outputs, and settles the view.
fn check_players(
    mut specs: BySide<PlayerSpec>,
    output: &OutputArgs,
) -> Result<(BySide<PlayerSpec>, ViewChoice)> {
    if specs.0.iter().all(PlayerSpec::is_person) {
        specs.0.iter_mut().for_each(PlayerSpec::share_screen);
    } else if specs.0.iter().all(PlayerSpec::reads_stdin) {
        return Err(usage("only one player can read standard input, unless both are `human`"));
    }
    let inputs: Vec<PathBuf> = specs.0.iter().flat_map(PlayerSpec::input_files).collect();
    let view = output.check(&inputs, has_person(&specs))?;
    Ok((specs, view))
}

/// Records get shared, so one may name only players that run no command.
fn recorded_spec(contestant: &Contestant, side: Side) -> Result<PlayerSpec> {
    let (number, spec) = (side.number(), quoted(contestant.spec()));
    let advice = format!("name a player with --p{number}");
    match contestant.spec().parse::<PlayerSpec>() {
        Ok(parsed) if parsed.is_bot() => bail!(
            "player {number} of the record is {spec}, and a record never runs a command; {advice}"
        ),
        Ok(parsed) => Ok(parsed),
        Err(error) => bail!("player {number} of the record is {spec}: {error}; {advice}"),
    }
}
