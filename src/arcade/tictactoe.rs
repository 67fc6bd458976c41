//! Tic-Tac-Toe.

use std::{collections::HashMap, sync::LazyLock};

use rand::seq::IndexedRandom;
use serde_json::json;

use super::{Controls, GameAlgo, GameKind, GameOption, GameState, Options, Refusal, parse_cell};
use crate::{model::Coord, strategy::generator};

/// Rows, columns and diagonals; bit `3y + x` is a cell.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const MARKS: [char; 2] = ['X', 'O'];

pub(super) fn kind() -> GameKind {
    GameKind::new(
        "tictactoe",
        "Tic-Tac-Toe",
        "Get three in a row, column or diagonal.",
        Controls::Cells,
        create,
    )
    .with_option(
        GameOption::choice("computer", "The opponent; smart never loses", &["random", "smart"])
            .with_default("smart"),
    )
    .with_option(
        GameOption::choice("mark", "Your mark; x moves first", &["x", "o"]).with_default("x"),
    )
}

fn create(options: &Options) -> Result<Box<dyn GameAlgo>, Refusal> {
    Ok(Box::new(TicTacToe {
        position: Position::default(),
        person: usize::from(options.get("mark") == Some("o")),
        is_smart: options.get("computer") == Some("smart"),
        seed: options.seed(),
    }))
}

/// The cells of X, and of O.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Position([u16; 2]);

/// The minimax value of every position for the side to move. Quicker wins are worth more.
static VALUES: LazyLock<HashMap<Position, i32>> = LazyLock::new(|| {
    fn solve(position: Position, known: &mut HashMap<Position, i32>) -> i32 {
        if !known.contains_key(&position) {
            let ended =
                if position.winning_line().is_some() { position.filled() as i32 - 10 } else { 0 };
            let best = position.moves().map(|cell| -solve(position.after(cell), known)).max();
            known.insert(position, best.unwrap_or(ended));
        }
        known[&position]
    }
    let mut known = HashMap::new();
    solve(Position::default(), &mut known);
    known
});

impl Position {
    fn filled(self) -> usize {
        (self.0[0] | self.0[1]).count_ones() as usize
    }

    fn to_move(self) -> usize {
        self.filled() % 2
    }

    fn owner(self, cell: usize) -> Option<usize> {
        self.0.iter().position(|cells| cells >> cell & 1 == 1)
    }

    /// Only the side that moved last can have a line.
    fn winning_line(self) -> Option<u16> {
        LINES.into_iter().find(|&line| self.0[1 - self.to_move()] & line == line)
    }

    fn moves(self) -> impl Iterator<Item = usize> {
        (0..9).filter(move |&cell| self.owner(cell).is_none() && self.winning_line().is_none())
    }

    fn after(mut self, cell: usize) -> Self {
        self.0[self.to_move()] |= 1 << cell;
        self
    }

    fn best_moves(self) -> impl Iterator<Item = usize> {
        self.moves().filter(move |&cell| -VALUES[&self.after(cell)] == VALUES[&self])
    }
}

struct TicTacToe {
    position: Position,
    /// 0 for X, 1 for O.
    person: usize,
    is_smart: bool,
    seed: i64,
}

fn label(cell: usize) -> String {
    Coord::new(cell as i32 % 3, cell as i32 / 3).label()
}

impl GameAlgo for TicTacToe {
    fn state(&self) -> GameState {
        match self.position.winning_line() {
            Some(_) if self.position.to_move() == self.person => GameState::PlayerLost,
            Some(_) => GameState::PlayerWon,
            None if self.position.filled() == 9 => GameState::Draw,
            None => GameState::InProgress,
        }
    }

    fn board(&self) -> Vec<String> {
        let symbol = |cell| self.position.owner(cell).map_or('.', |side| MARKS[side]);
        (0..3).map(|y| (0..3).map(|x| symbol(3 * y + x)).collect()).collect()
    }

    fn update_player_move(&mut self, text: &str) -> Result<String, Refusal> {
        let cell = parse_cell(text, 3, 3).map(|(x, y)| 3 * y + x)?;
        if let Some(owner) = self.position.owner(cell) {
            return Err(format!("{} is taken by {}", label(cell), MARKS[owner]).into());
        }
        self.position = self.position.after(cell);
        Ok(label(cell))
    }

    fn calc_computer_move(&mut self) -> Result<Option<String>, Refusal> {
        let position = self.position;
        let moves: Vec<_> = match self.is_smart {
            _ if position.to_move() == self.person => Vec::new(),
            true => position.best_moves().collect(),
            false => position.moves().collect(),
        };
        Ok(moves.choose(&mut generator(&[self.seed, position.filled() as i64])).copied().map(label))
    }

    fn update_computer_move(&mut self, text: &str) -> Result<(), Refusal> {
        self.update_player_move(text).map(drop)
    }

    fn status(&self) -> String {
        format!("You are {}.", MARKS[self.person])
    }

    fn details(&self) -> Option<String> {
        let line = self.position.winning_line().unwrap_or(0);
        let cells: Vec<_> = (0..9).filter(|cell| line >> cell & 1 == 1).map(label).collect();
        Some(json!({"winning_line": cells}).to_string())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Every move that the computer makes here, over many seeds.
    fn choices(position: Position, is_smart: bool) -> BTreeSet<usize> {
        let chosen = |seed| {
            TicTacToe { position, person: 1 - position.to_move(), is_smart, seed }
                .calc_computer_move()
                .unwrap()
        };
        (0..150)
            .filter_map(chosen)
            .map(|text| parse_cell(&text, 3, 3).map(|(x, y)| 3 * y + x).unwrap())
            .collect()
    }

    /// Whether the side to move can force a win in this many moves. It does not use `VALUES`.
    fn wins_within(position: Position, moves: usize) -> bool {
        moves > 0 && position.moves().any(|cell| is_lost_within(position.after(cell), moves - 1))
    }

    fn is_lost_within(position: Position, moves: usize) -> bool {
        position.winning_line().is_some()
            || position.filled() < 9
                && position.moves().all(|cell| wins_within(position.after(cell), moves))
    }

    #[test]
    fn the_game_has_its_known_size() {
        fn games(position: Position) -> u32 {
            position.moves().map(|cell| games(position.after(cell))).sum::<u32>().max(1)
        }
        assert_eq!((games(Position::default()), VALUES.len()), (255_168, 5478));
    }

    #[test]
    fn smart_takes_the_quickest_win_and_never_throws_a_game_away() {
        assert!(!is_lost_within(Position::default(), 5) && !wins_within(Position::default(), 5));
        for &position in VALUES.keys() {
            let quickest = (1..=5).find(|&moves| wins_within(position, moves));
            for after in choices(position, true).into_iter().map(|cell| position.after(cell)) {
                assert!(
                    quickest.is_none_or(|moves| is_lost_within(after, moves - 1)),
                    "{position:?}"
                );
                assert!(is_lost_within(position, 5) || !wins_within(after, 5), "{position:?}");
            }
        }
        assert_eq!(
            choices(Position::default(), true).len(),
            9,
            "equal moves are picked by the seed"
        );
    }

    #[test]
    fn random_makes_every_legal_move_and_no_other() {
        for &position in VALUES.keys() {
            assert_eq!(choices(position, false), position.moves().collect());
        }
    }
}
