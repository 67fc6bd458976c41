//! The page that a host sees until the friend joins.

use ratatui::{
    layout::Rect,
    style::{Color, Stylize},
    text::Line,
};

use crate::{
    handle::Invitation,
    tui::frame::{Frame, folded},
};

const MIN_TEXT_WIDTH: u16 = 30;

pub(super) fn draw(
    frame: &mut Frame<'_>,
    invitation: &Invitation,
    may_place: bool,
    is_cut_off: bool,
) {
    frame.link = Some(invitation.link.clone());
    let lines = folded(&invitation.link, frame.area.width);
    let area = frame.take_top(lines.len() as u16);
    frame.write(area, lines);
    frame.take_top(1);

    let code = invitation.qr_code.clone();
    let (width, height) =
        (code.first().map_or(0, |line| line.chars().count()) as u16, code.len() as u16);
    let has_code = !frame.theme.ascii
        && width > 0
        && width + MIN_TEXT_WIDTH <= frame.area.width
        && height <= frame.area.height;
    let mut text = frame.area;
    if has_code {
        // The terminal's own colours may be the wrong way round for a camera.
        let lines =
            code.into_iter().map(|line| line.fg(Color::Indexed(231)).bg(Color::Indexed(16)).into());
        frame.write(Rect { width, height, ..text }, lines);
        (text.x, text.width) = (text.x + width + 2, text.width - width - 2);
    }

    let mut lines: Vec<Line<'_>> = vec![
        " Waiting for your friend ".bold().reversed().into(),
        Line::default(),
        if has_code {
            "Send them the link above, or let them scan the code."
        } else {
            "Send them the link above."
        }
        .into(),
        Line::default(),
        "It opens in a browser, or with `battleship join`.".into(),
        Line::default(),
    ];
    if invitation.works_only_here {
        lines.extend(["This link works on this machine alone.".red().into(), Line::default()]);
    }
    if is_cut_off {
        lines
            .extend(["The connection is lost; trying again…".red().bold().into(), Line::default()]);
    }
    lines.push(match may_place {
        true => Line::from_iter(["Enter".bold(), " place your fleet meanwhile".into()]),
        false => "Your fleet is ready.".into(),
    });
    lines.push(Line::from_iter(["?".bold(), " rules  ".into(), "q".bold(), " leave".into()]));
    frame.write_wrapped(text, lines);
}
