//! The match command gives the course's text and GIF.

mod common;

use common::{Desk, pictures};
use serde_json::json;

const JOHN_AND_MARY: &str = "--p1 random:10 --p2 random:69 --name1 John --name2 Mary";

/// The rows of both boards in each showing.
fn boards(console: &str, side: usize) -> Vec<[Vec<&str>; 2]> {
    let showings = console.split("GAME").skip(1).map(|showing| showing.lines().collect::<Vec<_>>());
    showings.map(|lines| [4, side + 7].map(|top| lines[top..top + side].to_vec())).collect()
}

#[test]
fn john_and_mary_play_as_in_the_course() {
    let console = Desk::new().run(JOHN_AND_MARY).ok();
    let showings = boards(&console, 10);
    assert_eq!(showings.len(), 423);
    assert_eq!([showings[281][0][0], showings[281][1][0]], [" ??   ?  ?", "  •   ? ? "]);
    assert!(console.ends_with("Number of shots: 422\nMary (PlayerRandom) wins\n"));
}

#[test]
fn golden_matches() {
    let desk = Desk::new();
    let last = |args: &str| desk.run(&format!("{args} --view final")).ok();
    insta::assert_snapshot!("main_job", last("--p1 file:moves.txt --p2 random:12345"));
    insta::assert_snapshot!("pair_2d", last("--p1 ana-2d.txt --p2 ben-2d.txt --reveal"));
    insta::assert_snapshot!("pair_3d", last("--p1 ana-3d.txt --p2 ben-3d.txt --size 6"));
    insta::assert_snapshot!("random_3d", last("--p1 -5 --p2 7 --dims 3 --size 7"));
    insta::assert_snapshot!("russian", last("--p1 1 --p2 2 --rules russian"));
    insta::assert_snapshot!("classic_salvo", last("--p1 1 --p2 2 --rules classic --turns salvo"));
}

#[test]
fn a_repeat_is_announced_before_its_showing() {
    let desk = Desk::new();
    desk.write("a.txt", "put Cruiser EAST -1 -2\nendput\nshoot 0 0\nshoot 0 0\n");
    let run = desk.run("--p1 a.txt --p2 a.txt --name1 Mary");
    assert_eq!(run.err, "note: the match is unfinished: Mary (PlayerFile) had no shot left\n");
    assert!(run.ok().contains(
        "shots: 2\nAction by Mary (PlayerFile):Problem with coordinate (0, 0); it was already hit\n\
         === ONGOING GAME ==="
    ));
    assert!(!desk.run("--p1 a.txt --p2 a.txt --view final").ok().contains("Action"));
}

#[test]
fn json_sums_up_the_match() {
    let summary = Desk::new().run(&format!("{JOHN_AND_MARY} --json")).json();
    let player = |name, spec, hits, sunk, score| json!({"name": name, "spec": spec, "shots": 211, "hits": hits, "sunk": sunk, "craft_score": score});
    assert_eq!(
        summary,
        json!({"status": "won", "winner": 2, "shots": 422, "reason": null, "detail": null,
               "players": [player("John", "random:10", 12, 2, 9), player("Mary", "random:69", 14, 4, 22)]})
    );
}

#[test]
fn a_drawn_seed_is_told_and_plays_the_same_again() {
    let desk = Desk::new();
    let first = desk.run("--p1 random --p2 1 --json");
    let spec = first.err.split_whitespace().last().unwrap().to_owned();
    assert_eq!(first.ok(), desk.run(&format!("--p1 {spec} --p2 1 --json")).ok());
}

#[test]
fn colour_only_adds_to_the_text() {
    let desk = Desk::new();
    let coloured = desk.run("--p1 moves.txt --p2 12345 --color always").ok();
    assert!(coloured.contains('\x1b'));
    let stripped = anstream::adapter::strip_str(&coloured).to_string();
    assert_eq!(stripped, desk.run("--p1 moves.txt --p2 12345").ok());
}

#[test]
fn the_plain_gif_is_the_text_in_squares() {
    let desk = Desk::new();
    for (flags, side) in [
        ("--p1 ana-3d.txt --p2 ben-3d.txt --size 6", 6),
        ("--p1 3 --p2 4 --size 7 --reveal", 7),
        ("--p1 3 --p2 4 --size 6 --rules classic", 6),
    ] {
        let console = desk.run(&format!("{flags} --gif a.gif --gif-style plain --cell 3")).ok();
        let (showings, frames) = (boards(&console, side), pictures(&desk.read("a.gif")));
        assert_eq!(frames.len(), showings.len());
        for ([one, two], frame) in showings.iter().zip(frames) {
            let gap = "=".repeat(one[0].chars().count());
            let rows = one.iter().copied().chain([&*gap]).chain(two.iter().copied());
            let colour = |symbol| match symbol {
                '?' => 0xC0C0C0,
                ' ' => 0x0000FF,
                '|' => 0xFFC800,
                '=' => 0x404040,
                craft if craft != '•' && flags.contains("reveal") => 0x00A000,
                _ => 0xFF0000,
            };
            let pixel_row =
                |row: &str| row.chars().flat_map(|c| [colour(c); 3]).collect::<Vec<_>>();
            let expected: Vec<u32> = rows.flat_map(|row| pixel_row(row).repeat(3)).collect();
            assert!(frame.pixels == expected && frame.delay_ms == 500, "{flags}");
        }
    }
}
