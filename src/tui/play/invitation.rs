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
    let code = &invitation.qr_code;
    let width = code.first().map_or(0, |line| line.chars().count()) as u16;
    let height = code.len() as u16;
    // The code stands on the right. Where the link's last line is short, it starts beside that line.
    let left = frame.area.width.saturating_sub(width);
    let is_beside_link = lines.last().is_some_and(|line| line.width() < left.into());
    let top = lines.len() as u16 - u16::from(is_beside_link);
    // A camera needs dark on light, which the terminal's own colours may not be.
    let has_code = frame.theme.colour
        && !frame.theme.ascii
        && width > 0
        && left >= MIN_TEXT_WIDTH
        && top + height <= frame.area.height;
    let code_area = Rect::new(frame.area.x + left, frame.area.y + top, width, height);
    frame.write_top(lines);
    frame.take_top(1);
    let mut text = frame.area;
    if has_code {
        let [light, dark] = Invitation::QR_COLOURS.map(Color::Indexed);
        frame.write(code_area, code.iter().map(|line| line.as_str().fg(light).bg(dark).into()));
        text.width = left - 2;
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
