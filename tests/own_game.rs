//! A game defined out here, through the public interface alone, is playable in every front end.
//!
//! This test is its own program: given a subcommand, it is `battleship` with one more game.

mod common;

use std::{path::PathBuf, process::ExitCode};

use battleship::arcade::{
    Controls, GameAlgo, GameKind, GameOption, GameState, Options, Refusal, Registry, parse_cell,
};
use common::Desk;

/// The two take turns to fill a row of cells, and whoever fills the last wins.
struct LastCell {
    cells: Vec<char>,
    /// The computer thinks for as long as this file exists, and says so in it.
    gate: Option<PathBuf>,
}

fn create(options: &Options) -> Result<Box<dyn GameAlgo>, Refusal> {
    let cells = vec!['.'; options.number("cells").unwrap() as usize];
    Ok(Box::new(LastCell { cells, gate: options.get("gate").map(PathBuf::from) }))
}

impl LastCell {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell != '.').count()
    }
}

impl GameAlgo for LastCell {
    fn state(&self) -> GameState {
        match self.filled() {
            filled if filled < self.cells.len() => GameState::InProgress,
            filled if filled % 2 == 1 => GameState::PlayerWon,
            _ => GameState::PlayerLost,
        }
    }

    fn board(&self) -> Vec<String> {
        vec![self.cells.iter().collect()]
    }

    fn update_player_move(&mut self, text: &str) -> Result<String, Refusal> {
        let (x, _) = parse_cell(text, self.cells.len(), 1)?;
        if self.cells[x] != '.' {
            return Err("that cell is full".into());
        }
        self.cells[x] = ['P', 'C'][self.filled() % 2];
        Ok(text.to_owned())
    }

    fn calc_computer_move(&mut self) -> Result<Option<String>, Refusal> {
        let cell =
            self.cells.iter().position(|&cell| cell == '.').filter(|_| self.filled() % 2 == 1);
        if let Some(gate) = self.gate.as_ref().filter(|_| cell.is_some()) {
            std::fs::write(gate, "thinking").unwrap();
            common::wait_until(|| !gate.exists());
        }
        Ok(cell.map(|x| format!("{x} 0")))
    }

    fn update_computer_move(&mut self, text: &str) -> Result<(), Refusal> {
        self.update_player_move(text).map(drop)
    }
}

fn main() -> ExitCode {
    if std::env::args().nth(1).is_some_and(|word| word == "lastcell" || word == "serve") {
        let game =
            GameKind::new("lastcell", "Last Cell", "Fill the last cell.", Controls::Cells, create)
                .with_option(
                    GameOption::number("cells", "The cells in the row", 1..=9).with_default("3"),
                )
                .with_option(GameOption::text("gate", "A file that holds the computer up"));
        return battleship::cli::run_with(Registry::default().with(game));
    }
    let mut desk = Desk::new();
    desk.program = std::env::current_exe().unwrap();

    assert!(
        desk.feed("lastcell --cells 4", "b1\nb1\nd1\n").ok().ends_with(" 1 C P C P\nYou lose.\n")
    );
    #[cfg(all(unix, feature = "tui"))]
    it_has_a_screen_and_its_panic_restores_the_terminal(&desk);
    #[cfg(feature = "server")]
    it_is_served_and_its_slow_move_holds_up_no_other_game(&desk);
    println!("own_game: ok");
    ExitCode::SUCCESS
}

#[cfg(feature = "server")]
fn it_is_served_and_its_slow_move_holds_up_no_other_game(desk: &Desk) {
    use serde_json::json;

    let server = common::http::Server::start(desk.command("serve"));
    assert_eq!(server.get("/api/kinds").is(200)[3]["title"], "Last Cell");
    let slow = server.create(json!({"kind": "lastcell", "gate": "gate"}));
    std::thread::scope(|scope| {
        let thinking = scope.spawn(|| server.play(&slow, "B1").is(200));
        common::wait_until(|| desk.path("gate").exists());
        let other = server.create(json!({"kind": "lastcell", "cells": 1}));
        assert_eq!(server.play(&other, "A1").is(200)["state"], "player_won");
        std::fs::remove_file(desk.path("gate")).unwrap();
        assert_eq!(thinking.join().unwrap()["board"], json!(["CP."]));
    });
}

#[cfg(all(unix, feature = "tui"))]
fn it_has_a_screen_and_its_panic_restores_the_terminal(desk: &Desk) {
    use common::window::Window;

    Window::open(desk, "lastcell")
        .shows("Last Cell")
        .press("\rd\r")
        .shows("You win!")
        .press("q")
        .exits_restored(0);
    Window::open(desk, "lastcell --gate no/such/file")
        .shows("Last Cell")
        .press("\r")
        .shows("panicked")
        .exits_restored(101);
}
