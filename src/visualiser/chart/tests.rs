//! Decodes charts, and reads the position back from their pixels.

use super::{canvas::Colour, *};
use crate::{
    model::{CraftKind, Dims, Mark, Side},
    testing::random_match,
    visualiser::gif::Rect,
};

/// Returns each frame as an image viewer would show it, in palette indices.
fn frames(battle: &Battle, options: &VisualiserOptions) -> Vec<Vec<u8>> {
    let mut file = Vec::new();
    ChartGif::new(&mut file, battle.rules(), options).unwrap().close(battle).unwrap();
    let mut decoder = ::gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (y, row) in frame.buffer.chunks(frame.width.into()).enumerate() {
            let start = (usize::from(frame.top) + y) * width + usize::from(frame.left);
            let changes = screen[start..].iter_mut().zip(row);
            changes
                .filter(|(_, new)| Some(**new) != frame.transparent)
                .for_each(|(old, new)| *old = *new);
        }
        frames.push(screen.clone());
    }
    frames
}

fn onlooker(battle: &Battle) -> Scene<'_> {
    Scene::new(battle, Viewer::Onlooker)
}

fn count(frame: &[u8], page: &PageLayout, area: Rect, colour: Colour) -> usize {
    let rows = (area.top..area.bottom).map(|y| &frame[y * page.width..][area.left..area.right]);
    rows.flatten().filter(|&&pixel| pixel == colour as u8).count()
}

#[test]
fn every_frame_shows_its_position() {
    let cube = Rules::course().with_dims(Dims::Three).with_size(7).unwrap();
    for (rules, reveal) in [(Rules::course(), false), (Rules::classic(), true), (cube, false)] {
        let whole = random_match(rules, ["Ana", "Ben"]);
        let page = PageLayout::new(&onlooker(&whole), None);
        let frames = frames(&whole, &VisualiserOptions::default().with_reveal(reveal));
        let timing = Timing::new(whole.step_count(), 50);
        assert_eq!(frames.len(), timing.frame_count());

        for (frame, (steps, _)) in frames.iter().zip(timing.frames()) {
            let now = whole.rewound_to(steps);
            let last =
                now.shots().last().map(|(side, shot)| (side.opponent(), shot.index(page.grid)));
            for side in Side::BOTH {
                for (index, mark) in onlooker(&now).boards[side].marks().iter().enumerate() {
                    let square = page.square(side, index);
                    let quarter = page.cell / 4;
                    let middle = Rect::new(
                        square.left + quarter,
                        square.top + quarter,
                        2 * quarter,
                        2 * quarter,
                    );
                    let has = |colour| count(frame, &page, middle, colour) > 8;
                    let is_revealed = (reveal || now.outcome().is_some())
                        && now.layout(side).owner(index).is_some();
                    let seen =
                        [Colour::Hit, Colour::Wreck, Colour::Hull, Colour::Board, Colour::Unseen]
                            .into_iter()
                            .find(|&colour| has(colour));
                    let expected = match mark {
                        Mark::Hit => Colour::Hit,
                        Mark::Sunk(_) => Colour::Wreck,
                        Mark::Water => Colour::Board,
                        _ if is_revealed => Colour::Hull,
                        _ => Colour::Unseen,
                    };
                    assert_eq!(seen, Some(expected), "step {steps}, {side:?}, cell {index}");
                    let is_framed =
                        frame[square.top * page.width + square.left] == Colour::Highlight as u8;
                    assert_eq!(is_framed, last == Some((side, index)));
                }
            }
            let has_banner =
                count(frame, &page, page.legend(), Colour::Highlight) > 10 * page.width;
            assert_eq!(has_banner, now.outcome().is_some());
        }
    }
}

#[test]
fn a_frame_of_changes_equals_the_same_position_painted_afresh() {
    let cube = Rules::course().with_dims(Dims::Three).with_size(6).unwrap().with_touching(true);
    let whole = random_match(cube, ["Ana", "Ben"]);
    let options = VisualiserOptions::default();
    let page = PageLayout::new(&onlooker(&whole), None);
    let timing = Timing::new(whole.step_count(), 50);
    for (frame, (steps, _)) in frames(&whole, &options).iter().zip(timing.frames()).step_by(9) {
        let now = whole.rewound_to(steps);
        let mut canvas = Canvas::new(page.width, page.height);
        let scene = Scene::of_earlier_position(&now, &whole, Viewer::Onlooker);
        Panels::new(&page, &mut canvas).paint(&mut canvas, &scene, now.outcome().is_some());
        Boards::new(&page).paint(&mut canvas, &scene);
        assert!(frame == canvas.pixels(), "step {steps}");
    }
}

#[test]
fn no_default_picture_is_over_1600_pixels() {
    for dims in [Dims::Two, Dims::Three] {
        for rules in Rules::course().with_dims(dims).with_size(5).unwrap().at_growing_sizes() {
            let page = PageLayout::largest(&rules, None);
            assert!(page.width.max(page.height) <= 1600 && page.cell >= 8, "{page:?}");
        }
    }
}

#[test]
fn names_change_nothing_but_their_own_rows() {
    let rules = Rules::course().with_size(5).unwrap();
    let last_frame = |names: [&str; 2]| {
        frames(&random_match(rules, names), &VisualiserOptions::default()).pop().unwrap()
    };
    let page = PageLayout::new(&onlooker(&random_match(rules, ["", ""])), None);
    let boards = page.status().bottom * page.width..page.legend().top * page.width;
    let plain = last_frame(["Ana", "Ben"]);
    for names in [
        ["Zoë Ñandú", &"W".repeat(500)],
        ["山田太郎", "🚢👩‍👩‍👧"],
        ["", "a\u{300}\u{301}\u{302}\n\x1b"],
    ] {
        let frame = last_frame(names);
        assert!(frame != plain && frame[boards.clone()] == plain[boards.clone()], "{names:?}");
    }
    assert!(last_frame(["e\u{301}", "山"]) == last_frame(["é", "Player 2"]));
    assert!(last_frame(["محمد", "田中 2"]) == last_frame(["Player 1", "Player 2"]));
    assert!(last_frame(["Li 明", "Li 华"]) == last_frame(["Li (1)", "Li (2)"]));
}

#[test]
fn no_caption_is_wider_than_the_one_that_room_is_kept_for() {
    let mut font = font::Font::new();
    let room = font.width("M, Submarine sunk", 16);
    for (letter, kind) in
        ('A'..='T').flat_map(|letter| CraftKind::ALL.iter().map(move |kind| (letter, kind)))
    {
        assert!(font.width(&format!("{letter}, {kind} sunk"), 16) <= room, "{letter} {kind}");
    }
}
