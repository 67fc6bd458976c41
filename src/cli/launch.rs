//! Running a match on whichever view was chosen.

use anyhow::Result;

use super::{
    session::{Session, game_failure, has_bot, has_person},
    terminal::note,
};

pub(super) fn launch(mut session: Session) -> Result<()> {
    // A seed gives its fleet away, so a person or a bot must finish the match first.
    if !has_person(&session.specs) && !has_bot(&session.specs) {
        session.tell_seeds();
    }
    #[cfg(feature = "tui")]
    if session.view == super::outputs::ViewChoice::Tui {
        return super::full_screen::run_session(session);
    }
    session.warning.iter().for_each(note);
    session.game.play(&mut session.outputs).map_err(game_failure)?;
    session.finish()
}
