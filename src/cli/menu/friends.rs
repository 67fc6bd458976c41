//! Hosting, joining and resuming a remote match from the menu.

use anyhow::Result;

use crate::{
    api::matches::checked_name,
    arcade::Registry,
    cli::{
        full_screen::show,
        online::{
            SeatArgs,
            host::{self, HostArgs},
            join::join,
        },
    },
    model::Side,
    remote::{Access, Link},
    storage::{Choices, SavedSeat},
    tui::{Friend, Menu, Question},
};

pub(super) fn offer(menu: &mut Menu) {
    menu.offer_friends(SavedSeat::last_unfinished().map(|saved_seat| saved_seat.is_host));
}

/// The first name that a person gives here becomes their name in `choices`.
pub(super) fn run(choice: Friend, choices: &mut Choices, registry: &Registry) -> Result<()> {
    let rules = choices.rules;
    let mut ask_name = || -> Result<_> {
        let question = Question::new("Your name, for your friend to see", checked_name);
        let answer = show(&mut question.with_answer(choices.names[Side::One].as_deref()))?;
        if let (None, Some(Some(name))) = (&choices.names[Side::One], &answer) {
            choices.names[Side::One] = Some(name.clone());
            choices.save()?;
        }
        Ok(answer)
    };
    match (choice, SavedSeat::last_unfinished()) {
        (Friend::Host, _) => match ask_name()? {
            Some(name) => {
                host::host(&HostArgs::for_seat(SeatArgs::full_screen(name)), rules, registry)
            }
            None => Ok(()),
        },
        (Friend::Join, _) => {
            let read = |text: &str| text.parse::<Link>().map_err(str::to_owned);
            let Some(link) = show(&mut Question::new("Paste the link that you were sent", read))?
            else {
                return Ok(());
            };
            match if matches!(link.access, Access::Invite(_)) { ask_name()? } else { Some(None) } {
                Some(name) => join(&link.to_string(), &SeatArgs::full_screen(name)),
                None => Ok(()),
            }
        }
        (Friend::Resume, Some(saved_seat)) if saved_seat.is_host => {
            host::resume(&HostArgs::for_seat(SeatArgs::full_screen(None)), saved_seat, registry)
        }
        (Friend::Resume, Some(saved_seat)) => {
            join(&saved_seat.invitation, &SeatArgs::full_screen(None))
        }
        (Friend::Resume, None) => Ok(()),
    }
}
