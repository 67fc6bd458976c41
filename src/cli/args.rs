//! The top level of the command line.

use clap::{ColorChoice, Parser};

use super::commands::{
    advise::AdviseArgs, check::CheckArgs, engine::EngineArgs, forget::ForgetArgs,
    history::HistoryArgs, odds::OddsArgs, play::PlayArgs, replay::ReplayArgs, resume::ResumeArgs,
    review::ReviewArgs, sim::SimArgs, standings::StandingsArgs, tournament::TournamentArgs,
};
use crate::{player::Level, system::columns::columns};

const EXAMPLES: &str = "\
Examples:
  battleship                     (opens the start menu)
  battleship --p1 human --p2 expert
  battleship --p1 file:moves.txt --p2 random:12345
  battleship --p1 random:1 --p2 random:2 --dims 3 --size 6 --view final
  battleship --p1 a.txt --p2 b.txt --view none --gif match.gif
  battleship check moves.txt --rules classic";

/// Battleship on 2D and 3D boards.
#[derive(Debug, Parser)]
#[command(
    name = "battleship",
    version,
    after_help = format!("Players:\n{}\n{EXAMPLES}", players()),
    args_conflicts_with_subcommands = true,
    max_term_width = 100
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Subcommand>,

    #[command(flatten)]
    pub play: PlayArgs,

    /// When to colour text
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Output"
    )]
    color: ColorChoice,

    /// Draw the full-screen UI in ASCII alone
    #[arg(long, global = true, help_heading = "Output")]
    ascii: bool,
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum Subcommand {
    #[command(flatten)]
    Online(super::online::OnlineCommand),
    /// Get the best next shot in a game that you are playing elsewhere
    Advise(AdviseArgs),
    /// Judge whole scripts without playing, and draw their fleets; or try a bot out
    Check(CheckArgs),
    /// Show a recorded match again
    Replay(ReplayArgs),
    /// Tell where a finished match was won and lost
    Review(ReviewArgs),
    /// Go on with an unfinished match
    Resume(ResumeArgs),
    /// List your matches, with the tally against each level
    History(HistoryArgs),
    /// Have `admiral` forget what it has learnt of a person
    Forget(ForgetArgs),
    /// Tell how many shots players need to clear a board
    Sim(SimArgs),
    /// Map the chance of a craft in each cell
    Odds(OddsArgs),
    /// Play a round robin, and rate the players
    Tournament(Box<TournamentArgs>),
    /// Merge the results files of a tournament, and rate its players
    Standings(StandingsArgs),
    /// Let another referee use a built-in player, by the bot protocol
    Engine(EngineArgs),
    /// Print the completion script for a shell
    #[command(after_help = "Example:\n  source <(battleship completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// A line of help for each kind of player.
fn players() -> String {
    let levels = Level::ALL.iter().map(|level| (format!("{level}[:SEED]"), level.help_line()));
    let kinds = [("file:PATH".to_owned(), "a script; file:- reads standard input")].into_iter();
    let others = [("human".into(), "you"), ("exec:COMMAND".into(), "a bot, in any language")];
    let line = |(form, about): (String, &str)| vec![String::new(), form, about.to_owned()];
    columns(0, kinds.chain(levels).chain(others).map(line))
}

#[test]
fn the_arguments_are_consistent() {
    super::command(&Default::default()).debug_assert();
}
