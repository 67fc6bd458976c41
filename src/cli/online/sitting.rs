//! One person's time at a remote match: from taking a seat, through any rematches, to leaving.

use std::{
    io::{IsTerminal, Write, stderr},
    time::{Duration, Instant},
};

use anstyle::Ansi256Color;
use anyhow::{Result, anyhow};

use super::{SeatArgs, remote_outputs::RemoteOutputs};
use crate::{
    api::qr::QrBody,
    bots::{PlayerMaker, Referee, Stakes},
    cli::{
        full_screen,
        matches::Prompts,
        outputs::{Outputs, ViewChoice},
        terminal::{Interrupted, Stdout, is_ascii, note, stdout_has_colour, usage},
    },
    handle::{Invitation, Leaving, Links},
    matches::MatchState,
    model::{BySide, Rules, Side, words::printable},
    prompt::say,
    remote::{Access, Failure, Link, Position, Program, Remote, RemoteMatch},
    script::spec::PERSON,
    server::Server,
    storage::{Choices, SavedSeat},
    visualiser::{json_summary, scores_text, showing},
};

/// How long a host's server stays up for a guest who has not fetched the result.
const PATIENCE_FOR_THE_GUEST: Duration = Duration::from_secs(60);
const TIME_TO_DOWNLOAD: Duration = Duration::from_secs(15);
pub(super) const UNSAVED: &str = "you could not come back to this seat, so it was not taken; set BATTLESHIP_DATA to a folder that you can write to";

pub(crate) struct Sitting<'a> {
    args: &'a SeatArgs,
    view: ViewChoice,
    prompts: Prompts,
    /// Whatever plays the seat in place of a person.
    program: Option<Program>,
    /// The GIF and the record, which hold the first match alone.
    files: Option<Outputs>,
    saved_seat: Option<SavedSeat>,
    /// Only a host has one.
    invitation: Option<Link>,
    /// This comes last, so that it is dropped after any bot.
    referee: Referee,
}

impl<'a> Sitting<'a> {
    /// Checks the flags and starts any bot, before a seat is taken.
    pub fn prepare(args: &'a SeatArgs, is_seated: bool) -> Result<Self> {
        let specs = args.player.iter().filter(|spec| !spec.is_person());
        let mut programs: Vec<_> = specs.cloned().map(PlayerMaker::new).collect();
        let inputs: Vec<_> = programs.iter().flat_map(PlayerMaker::input_files).collect();
        if args.output.reveals() {
            return Err(usage(
                "--reveal is not possible: the other fleet stays on the server until the end",
            ));
        }
        let view = args.output.check(&inputs, programs.is_empty())?;
        if !programs.is_empty() && !is_seated {
            return Err(usage("that link is for watching, so --as has no seat to take"));
        } else if !programs.is_empty() && view == ViewChoice::Tui {
            return Err(usage(
                "--view tui is for a person; to watch, join the `watch:` link in another terminal",
            ));
        }
        let stakes = Stakes { files: args.output.files(), seed: None, is_contested: true };
        let referee = args.bots.referee(&mut programs, &stakes)?;
        let lacks_seed = programs.iter().any(|maker| maker.spec.lacks_seed());
        let program = programs.pop().map(Program::new).transpose()?;
        if let Some(program) = program.as_ref().filter(|_| lacks_seed) {
            note(format!("this seat plays as {}", program.spec));
        }
        let prompts = Prompts::new();
        Ok(Self {
            args,
            view,
            prompts,
            program,
            files: None,
            saved_seat: None,
            invitation: None,
            referee,
        })
    }

    pub fn open_files(&mut self, rules: &Rules) -> Result<()> {
        self.files = Some(self.args.output.open_files(rules)?);
        Ok(())
    }

    /// Checks whatever depends on the rules, before a new seat is taken.
    pub fn get_ready(&mut self, rules: &Rules) -> Result<()> {
        self.program.iter().try_for_each(|program| program.try_out(*rules))?;
        self.open_files(rules)
    }

    pub fn name(&self) -> Option<String> {
        self.args.name.clone().or_else(|| match &self.program {
            Some(program) => Some(program.name.clone()),
            None => Choices::saved_name(Side::One),
        })
    }

    pub fn with_saved_seat(self, saved_seat: SavedSeat) -> Self {
        Self { saved_seat: Some(saved_seat), ..self }
    }

    pub fn hosting(self, invitation: Link) -> Self {
        Self { invitation: Some(invitation), ..self }
    }

    fn remember(&mut self, seat: &Link, has_ended: bool) {
        let Some(saved_seat) = &mut self.saved_seat else { return };
        saved_seat.seat = Some(seat.to_string());
        saved_seat.has_ended = has_ended;
        // What was saved before the seat was taken still leads back to it.
        if let Err(error) = saved_seat.save() {
            note(error);
        }
    }

    /// An ended `position` is not fetched again, since a host goes once it has been told.
    /// `own_server` is the host's, which the other seat needs until it has the result.
    pub fn attend(
        mut self,
        mut remote: Remote,
        mut position: Position,
        own_server: Option<&Server>,
    ) -> Result<()> {
        self.referee.begin()?;
        let last = loop {
            self.remember(&remote.link, false);
            self.announce_links(&remote.link, &position);
            let (last, leaving) = self.attend_one(&remote, position)?;
            match &last.body.rematch {
                Some(id) if leaving == Leaving::ForRematch => remote = remote.rematch(id),
                _ => break last,
            }
            position = remote.fetch().map_err(with_advice)?;
        };
        let is_program = self.program.is_some();
        if is_program && last.has_ended() {
            remote.decline_rematch();
        }
        let is_over_for_both = last.has_ended()
            && own_server.is_none_or(|server| stay_for_the_guest(server, &last, is_program));
        self.remember(&remote.link, is_over_for_both);
        if !last.has_ended() && last.seat().is_some() {
            let how = match (&self.invitation, &self.saved_seat) {
                (Some(_), _) => "`battleship host --resume`",
                (None, Some(_)) => "the same link",
                (None, None) => "`battleship join`, and paste the same link when it asks",
            };
            let clock = if last.body.ms_left.is_some() && own_server.is_none() {
                ", and its clock is running"
            } else {
                ""
            };
            note(format!("the match is unfinished{clock}; go on with {how}"));
        }
        drop(self.program);
        Ok(self.referee.finish()?)
    }

    /// Returns the match as it was left, and how the person left it.
    fn attend_one(&mut self, remote: &Remote, position: Position) -> Result<(Position, Leaving)> {
        let links = Links {
            watch: self.shared(&remote.link, Access::Watch).to_string(),
            invitation: self.invitation(),
        };
        let is_person = self.program.is_none();
        let mut outputs =
            RemoteOutputs::new(self.files.take(), self.view == ViewChoice::Console, is_person);
        let mut write = |position: &Position| outputs.write(position);
        let mut handle =
            RemoteMatch::new(remote.clone(), position, links, self.program.as_mut(), &mut write);
        let (args, view) = (self.args, self.view);
        let leaving = if view == ViewChoice::Tui {
            let leaving = full_screen::play(&mut handle, None)?.ok_or(Interrupted)?;
            print_result(args, view, &handle)?;
            leaving
        } else {
            self.prompts.play(&mut handle)?;
            print_result(args, view, &handle)?;
            if args.output.is_json() {
                Leaving::ForGood
            } else {
                self.prompts.agree_on_rematch(&mut handle)?
            }
        };
        let last = handle.position;
        outputs.finish(!args.output.files().is_empty());
        if let Some(forfeit) = self.program.as_ref().and_then(|program| program.forfeit.as_ref()) {
            note(format!("this seat resigned, since its player forfeited: {forfeit}"));
        }
        Ok((last, leaving))
    }

    fn invitation(&self) -> Option<Invitation> {
        let link = self.invitation.as_ref()?;
        let qr_code =
            QrBody::of(&link.to_string()).map(|code| code.in_half_blocks()).unwrap_or_default();
        Some(Invitation {
            link: link.to_string(),
            qr_code,
            works_only_here: link.server.is_on_this_machine(),
        })
    }

    /// A link that someone else can open, which the host's own to its server is not.
    fn shared(&self, own: &Link, access: Access) -> Link {
        Link { server: self.invitation.as_ref().unwrap_or(own).server.clone(), ..own.with(access) }
    }

    fn announce_links(&self, own: &Link, position: &Position) {
        if position.seat().is_some() {
            announce("watch", &self.shared(own, Access::Watch));
            announce("your seat", &self.shared(own, own.access.clone()));
        }
        let is_wanted = position.body.state == MatchState::Waiting && self.view != ViewChoice::Tui;
        if let Some(invitation) = self.invitation().filter(|_| is_wanted) {
            print_qr_code(&invitation.qr_code);
        }
    }
}

/// Prints whatever follows a match: the JSON, the last showing, the scores.
fn print_result(args: &SeatArgs, view: ViewChoice, handle: &RemoteMatch<'_>) -> Result<()> {
    let last = &handle.position;
    if args.output.is_json() {
        let own = handle.program_spec();
        let specs =
            BySide::from_fn(|side| own.filter(|_| last.seat() == Some(side)).unwrap_or(PERSON));
        writeln!(Stdout, "{}", json_summary(&last.scene, specs))?;
    } else if view == ViewChoice::Final {
        Stdout.write_all(showing(&last.scene, stdout_has_colour()).as_bytes())?;
    }
    if args.output.prints_scores() {
        Stdout.write_all(scores_text(&last.scene).as_bytes())?;
    }
    Ok(())
}

/// Tells whether the guest got the result.
fn stay_for_the_guest(server: &Server, last: &Position, is_program: bool) -> bool {
    let Some(guest) =
        last.seat().map(|own| own.opponent()).filter(|&guest| last.player(guest).joined)
    else {
        return true;
    };
    let (id, name) = (&last.body.id, printable(&last.player(guest).name));
    if !wait_for(|| server.has_told_result(id, guest), Duration::from_secs(1)) {
        note(format!("staying up for a minute, or until {name} has the result; Ctrl-C stops"));
        if !wait_for(|| server.has_told_result(id, guest), PATIENCE_FOR_THE_GUEST) {
            note(format!(
                "{name} has not seen the result; `battleship host --resume` offers it again"
            ));
        }
    }
    // A person leaves when they choose, but a program would be gone before a browser could download anything.
    if is_program && !wait_for(|| !server.is_following(id, guest), Duration::from_secs(3)) {
        note(format!(
            "staying up a little longer, for {name} to fetch the record or the GIF; Ctrl-C stops"
        ));
        wait_for(|| !server.is_following(id, guest), TIME_TO_DOWNLOAD);
    }
    server.has_told_result(id, guest)
}

fn wait_for(condition: impl Fn() -> bool, patience: Duration) -> bool {
    let start = Instant::now();
    while !condition() && start.elapsed() < patience {
        std::thread::sleep(Duration::from_millis(20));
    }
    condition()
}

/// Prints a link, on a line that a script can find.
pub(super) fn announce(what: &str, link: &Link) {
    say(&format!("{what}: {link}"));
}

/// A camera needs dark on light, so the code is printed only where we may set the colours.
fn print_qr_code(lines: &[String]) {
    let has_colour = anstream::AutoStream::choice(&stderr()) != anstream::ColorChoice::Never;
    if stderr().is_terminal() && has_colour && !is_ascii() {
        let [light, dark] = Invitation::QR_COLOURS.map(Ansi256Color);
        let style = light.on(dark);
        lines.iter().for_each(|line| say(&format!("{style}{line}{style:#}")));
    }
}

/// Returns to a saved `seat`, at the last of its rematches.
pub(super) fn come_back(seat: Link, invitation: &Link) -> Result<(Remote, Position), Failure> {
    let remote = Remote::new(seat)?;
    match remote.clone().latest() {
        // A server that was restored from a backup may lack the last rematches.
        Err(Failure::Refused(404, _)) => remote.rematch(&invitation.id).latest(),
        found => found,
    }
}

pub(super) fn with_advice(failure: Failure) -> anyhow::Error {
    anyhow!(failure.with_advice())
}
