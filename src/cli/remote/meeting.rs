//! One person's time at a remote table: from sitting down, through any rematches, to leaving.

use std::{
    io::{IsTerminal, Write},
    time::{Duration, Instant},
};

use anyhow::Result;

use super::{
    SeatArgs, announce,
    program::Program,
    unseen::{Mover, Unseen},
    with_advice,
};
use crate::{
    api::{matches::MatchState, qr::QrBody},
    cli::{
        bot_args::{Referee, Stakes},
        outputs::{Outputs, ViewChoice, visualiser_failure},
        terminal::{Stdout, is_ascii, note, stdout_has_colour, usage},
    },
    model::{BySide, Rules, words::printable},
    player::PlayerSpec,
    remote::{Access, Link, Position, Remote},
    script::spec::PERSON,
    server::Server,
    storage::SavedSeat,
    system::prompt::say,
    visualiser::{Visualiser, json_summary, scores_text, showing},
};

/// How long a host's server stays up for a guest who has not fetched the result.
const PATIENCE_FOR_THE_GUEST: Duration = Duration::from_secs(60);
const TIME_TO_DOWNLOAD: Duration = Duration::from_secs(15);

pub(crate) struct Meeting<'a> {
    args: &'a SeatArgs,
    view: ViewChoice,
    unseen: Unseen,
    /// The GIF and the record, which hold the first match alone.
    files: Option<Outputs>,
    saved_seat: Option<SavedSeat>,
    /// For a host.
    invitation: Option<Link>,
    /// Last, so that it is dropped after any bot.
    referee: Referee,
}

impl<'a> Meeting<'a> {
    /// Checks the flags and starts any bot, before a seat is taken.
    pub fn prepare(args: &'a SeatArgs, is_seated: bool) -> Result<Self> {
        let mut programs: Vec<PlayerSpec> =
            args.player.iter().filter(|spec| !spec.is_person()).cloned().collect();
        let inputs: Vec<_> = programs.iter().flat_map(PlayerSpec::input_files).collect();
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
        let referee = args.bots.engage(&mut programs, &stakes)?;
        let mover = match programs.first() {
            Some(spec) => Mover::Program(Box::new(Program::new(spec)?)),
            None if is_seated => Mover::Person,
            None => Mover::Nobody,
        };
        let unseen = Unseen::new(mover, view == ViewChoice::Console);
        Ok(Self { args, view, unseen, files: None, saved_seat: None, invitation: None, referee })
    }

    pub fn open_files(&mut self, rules: &Rules) -> Result<()> {
        self.files = Some(self.args.output.open_files(rules)?);
        Ok(())
    }

    pub fn name(&self) -> Option<String> {
        self.args.name.clone().or_else(|| Some(self.unseen.program()?.name.clone()))
    }

    pub fn with_ticket(self, saved_seat: Option<SavedSeat>) -> Self {
        Self { saved_seat, ..self }
    }

    pub fn hosting(self, invitation: Link) -> Self {
        Self { invitation: Some(invitation), ..self }
    }

    pub fn remember(&mut self, seat: &Link, has_ended: bool) {
        let Some(saved_seat) = &mut self.saved_seat else { return };
        (saved_seat.seat, saved_seat.has_ended) = (Some(seat.to_string()), has_ended);
        if let Err(error) = saved_seat.save() {
            note(format!("this seat cannot be saved, so keep its link to come back: {error}"));
            self.saved_seat = None;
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
            let (last, goes_on) = self.attend_one(&remote, position)?;
            match &last.body.rematch {
                Some(id) if goes_on => remote = remote.rematch(id),
                _ => break last,
            }
            position = remote.fetch(None).map_err(with_advice)?;
        };
        let is_program = self.unseen.program().is_some();
        let is_over_for_both = last.has_ended()
            && own_server.is_none_or(|server| stay_for_the_guest(server, &last, is_program));
        self.remember(&remote.link, is_over_for_both);
        if !last.has_ended() && last.seat().is_some() {
            let how = if self.invitation.is_some() {
                "`battleship host --resume`"
            } else {
                "the same link"
            };
            let clock = if last.body.turn_seconds.is_some() && own_server.is_none() {
                ", and its clock is running"
            } else {
                ""
            };
            note(format!("the match is unfinished{clock}; go on with {how}"));
        }
        drop(self.unseen);
        self.referee.finish()
    }

    /// Returns the match as it was left, and whether to go on to its rematch.
    fn attend_one(&mut self, remote: &Remote, position: Position) -> Result<(Position, bool)> {
        #[cfg(feature = "tui")]
        if self.view == ViewChoice::Tui {
            let (invitation, watch) =
                (self.invitation.clone(), self.shared(&remote.link, Access::Watch));
            let mut write_files =
                |position: &Position| Self::write_files(&mut self.files, position);
            let (last, goes_on) = crate::cli::full_screen::remote(
                remote,
                position,
                invitation,
                watch,
                &mut write_files,
            )?;
            return self.report(&last).map(|()| (last, goes_on));
        }
        let mut seat = self.unseen.sit(remote.clone(), position);
        self.unseen.play(&mut seat)?;
        if self.unseen.program().is_none()
            && let Err(error) = seat.position.add_to_history()
        {
            note(format!("this match cannot be added to your history: {error}"));
        }
        self.report(&seat.position)?;
        let goes_on = !self.args.output.is_json() && self.unseen.agree_on_rematch(&mut seat)?;
        Ok((seat.position.clone(), goes_on))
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
        if is_wanted && std::io::stderr().is_terminal() && !is_ascii() {
            let code = self.invitation.as_ref().and_then(|link| QrBody::of(&link.to_string()));
            code.iter().flat_map(QrBody::in_half_blocks).for_each(|line| say(&line));
        }
    }

    fn write_files(files: &mut Option<Outputs>, position: &Position) -> Result<()> {
        let Some((battle, mut files)) =
            position.battle().and_then(|battle| Some((battle, files.take()?)))
        else {
            return Ok(());
        };
        files.replay(&battle).and_then(|()| files.close(&battle)).map_err(visualiser_failure)
    }

    /// Gives the outputs that follow a match.
    fn report(&mut self, last: &Position) -> Result<()> {
        Self::write_files(&mut self.files, last)?;
        if self.files.take().is_some() && !self.args.output.files().is_empty() {
            note(
                "no record or GIF was written, since they need both fleets, which only the end shows",
            );
        }
        if self.args.output.is_json() {
            let own = self.unseen.program().map(|program| &*program.spec);
            let specs =
                BySide::from_fn(|side| own.filter(|_| last.seat() == Some(side)).unwrap_or(PERSON));
            writeln!(Stdout, "{}", json_summary(&last.scene, specs))?;
        } else if self.view == ViewChoice::Final {
            Stdout.write_all(showing(&last.scene, stdout_has_colour()).as_bytes())?;
        }
        if self.args.output.prints_scores() {
            Stdout.write_all(scores_text(&last.scene).as_bytes())?;
        }
        Ok(())
    }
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
