//! Catch the Bunny. Cells are numbered `9y + x`.

use std::sync::LazyLock;

use rand::seq::IndexedRandom;
use serde_json::json;

use super::{Controls, GameAlgo, GameKind, GameOption, GameState, Options, Refusal, parse_cell};
use crate::{
    model::{
        Coord,
        words::{counted, quoted},
    },
    strategy::generator,
};

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;
const STEPS: [(&str, i32, i32); 4] = [("W", 0, -1), ("A", -1, 0), ("S", 0, 1), ("D", 1, 0)];
const NEVER: u16 = u16::MAX;
/// A start position needs at least this many steps against perfect play, if the limit allows.
const MIN_CHASE: u16 = 7;

pub(super) fn kind() -> GameKind {
    GameKind::new(
        "bunny",
        "Catch the Bunny",
        "Step onto the bunny before your steps run out.",
        Controls::Steps,
        create,
    )
    .with_option(
        GameOption::choice(
            "computer",
            "The bunny; smart lasts as long as can be",
            &["random", "smart"],
        )
        .with_default("smart"),
    )
    .with_option(
        GameOption::number("steps", "The steps that you may take", 1..=999).with_default("20"),
    )
}

fn create(options: &Options) -> Result<Box<dyn GameAlgo>, Refusal> {
    Ok(Box::new(Chase {
        child: 0,
        bunny: 0,
        due: Due::Start,
        steps_left: options
            .number("steps")
            .and_then(|steps| steps.try_into().ok())
            .ok_or("steps is missing")?,
        is_smart: options.get("computer") == Some("smart"),
        seed: options.seed(),
    }))
}

/// The steps to a capture against perfect play, indexed by child and bunny. The child moves first.
static STEPS_TO_WIN: LazyLock<[[u16; CELLS]; CELLS]> = LazyLock::new(|| {
    let mut table = [[NEVER; CELLS]; CELLS];
    // Work backwards from the captures. Each round finds the starts that take one more step.
    for steps in 1.. {
        let is_won = |child: usize, bunny: usize| {
            moves(child).any(|(_, next)| {
                next == bunny || hops(next, bunny).all(|(_, to)| table[next][to] < steps)
            })
        };
        let found: Vec<_> = starts()
            .filter(|&(child, bunny)| table[child][bunny] == NEVER && is_won(child, bunny))
            .collect();
        if found.is_empty() {
            break;
        }
        found.into_iter().for_each(|(child, bunny)| table[child][bunny] = steps);
    }
    table
});

fn starts() -> impl Iterator<Item = (usize, usize)> {
    (0..CELLS * CELLS)
        .map(|pair| (pair / CELLS, pair % CELLS))
        .filter(|(child, bunny)| child != bunny)
}

/// Each step that stays on the board, and where it leads.
fn moves(from: usize) -> impl Iterator<Item = (&'static str, usize)> {
    let moved = |n: usize, by: i32| n.checked_add_signed(by as isize).filter(|&n| n < SIDE);
    STEPS.into_iter().filter_map(move |(key, dx, dy)| {
        Some((key, moved(from / SIDE, dy)? * SIDE + moved(from % SIDE, dx)?))
    })
}

fn hops(child: usize, bunny: usize) -> impl Iterator<Item = (&'static str, usize)> {
    moves(bunny).filter(move |&(_, to)| to != child)
}

fn label(cell: usize) -> String {
    Coord::new((cell % SIDE) as i32, (cell / SIDE) as i32).label()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Due {
    /// The computer's first move is the start position.
    Start,
    Child,
    Bunny,
}

struct Chase {
    child: usize,
    bunny: usize,
    due: Due,
    steps_left: u16,
    is_smart: bool,
    seed: i64,
}

impl GameAlgo for Chase {
    fn state(&self) -> GameState {
        match self.steps_left {
            _ if self.due != Due::Start && self.child == self.bunny => GameState::PlayerWon,
            0 => GameState::PlayerLost,
            _ => GameState::InProgress,
        }
    }

    fn board(&self) -> Vec<String> {
        let symbol = |cell| {
            if cell == self.child {
                'C'
            } else if cell == self.bunny {
                'B'
            } else {
                '.'
            }
        };
        (0..SIDE).map(|y| (0..SIDE).map(|x| symbol(y * SIDE + x)).collect()).collect()
    }

    fn update_player_move(&mut self, text: &str) -> Result<String, Refusal> {
        let key = text.trim().to_uppercase();
        let Some((_, to)) = moves(self.child).find(|&(step, _)| step == key) else {
            return Err(match STEPS.iter().any(|&(step, ..)| step == key) {
                true => "that step would leave the board".into(),
                false => format!(
                    "{} is not a step: W is up, A left, S down and D right",
                    quoted(text.trim())
                )
                .into(),
            });
        };
        (self.child, self.due) = (to, Due::Bunny);
        self.steps_left -= 1;
        Ok(key)
    }

    fn calc_computer_move(&mut self) -> Result<Option<String>, Refusal> {
        let mut generator = generator(&[self.seed, self.steps_left.into()]);
        Ok(match self.due {
            Due::Child => None,
            Due::Start => {
                let fair = MIN_CHASE.min(self.steps_left)..=self.steps_left;
                let starts: Vec<_> = starts()
                    .filter(|&(child, bunny)| fair.contains(&STEPS_TO_WIN[child][bunny]))
                    .collect();
                starts
                    .choose(&mut generator)
                    .map(|&(child, bunny)| format!("{} {}", label(child), label(bunny)))
            }
            Due::Bunny => {
                let lasts = |&(_, to): &(&str, usize)| {
                    if self.is_smart { STEPS_TO_WIN[self.child][to] } else { 0 }
                };
                let mut hops: Vec<_> = hops(self.child, self.bunny).collect();
                let longest = hops.iter().map(lasts).max();
                hops.retain(|hop| Some(lasts(hop)) == longest);
                hops.choose(&mut generator).map(|&(key, _)| key.to_owned())
            }
        })
    }

    fn update_computer_move(&mut self, text: &str) -> Result<(), Refusal> {
        if self.due == Due::Start {
            let (child, bunny) = text.split_once(' ').ok_or("that is no start position")?;
            let cell = |text| parse_cell(text, SIDE, SIDE).map(|(x, y)| y * SIDE + x);
            (self.child, self.bunny) = (cell(child)?, cell(bunny)?);
        } else {
            self.bunny = hops(self.child, self.bunny)
                .find(|&(key, _)| key == text)
                .ok_or("the bunny cannot go there")?
                .1;
        }
        self.due = Due::Child;
        Ok(())
    }

    fn status(&self) -> String {
        format!("You are C, with {} left.", counted(self.steps_left, "step"))
    }

    fn details(&self) -> Option<String> {
        Some(json!({"steps_left": self.steps_left}).to_string())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashMap};

    use super::*;

    fn chase(child: usize, bunny: usize, due: Due, is_smart: bool, seed: i64) -> Chase {
        Chase { child, bunny, due, steps_left: 20, is_smart, seed }
    }

    /// Every cell that the bunny hops to from here, over many seeds.
    fn landings(child: usize, bunny: usize, is_smart: bool) -> BTreeSet<usize> {
        let landing = |seed| {
            let mut chase = chase(child, bunny, Due::Bunny, is_smart, seed);
            let hop = chase.calc_computer_move().unwrap().unwrap();
            chase.update_computer_move(&hop).unwrap();
            chase.bunny
        };
        (0..60).map(landing).collect()
    }

    fn distance(a: usize, b: usize) -> usize {
        (a % SIDE).abs_diff(b % SIDE) + (a / SIDE).abs_diff(b / SIDE)
    }

    /// Whether the child, to move, can force a capture. It searches forwards, and does not use the table.
    fn catches(
        child: usize,
        bunny: usize,
        steps: u16,
        known: &mut HashMap<(usize, usize, u16), bool>,
    ) -> bool {
        if steps > 0 && !known.contains_key(&(child, bunny, steps)) {
            let wins = moves(child).any(|(_, next)| {
                next == bunny
                    || hops(next, bunny).all(|(_, to)| catches(next, to, steps - 1, known))
            });
            known.insert((child, bunny, steps), wins);
        }
        steps > 0 && known[&(child, bunny, steps)]
    }

    #[test]
    fn the_game_has_its_known_solution() {
        let steps = |(child, bunny): (usize, usize)| STEPS_TO_WIN[child][bunny];
        assert!(
            starts().all(|start| (steps(start) != NEVER) == (distance(start.0, start.1) % 2 == 1))
        );
        let winnable: Vec<_> = starts().map(steps).filter(|&steps| steps != NEVER).collect();
        assert_eq!((winnable.len(), winnable.iter().max()), (3280, Some(&15)));
        assert_eq!(winnable.iter().filter(|&&steps| steps == 15).count(), 152);
        assert_eq!(steps((4 * SIDE + 4, 7 * SIDE + 4)), 7);
    }

    #[test]
    fn smart_lasts_as_long_as_possible_from_every_position() {
        let mut known = HashMap::new();
        for (child, bunny) in starts() {
            let mut lasts =
                |to| (1..=20).find(|&steps| catches(child, to, steps, &mut known)).unwrap_or(NEVER);
            let longest = hops(child, bunny).map(|(_, to)| lasts(to)).max();
            assert!(landings(child, bunny, true).into_iter().all(|to| Some(lasts(to)) == longest));
        }
    }

    #[test]
    fn random_makes_every_legal_move_and_no_other() {
        for (child, bunny) in starts() {
            let legal = (0..CELLS).filter(|&to| distance(bunny, to) == 1 && to != child);
            assert_eq!(landings(child, bunny, false), legal.collect());
        }
    }

    #[test]
    fn every_start_is_winnable_but_not_trivially() {
        for steps_left in 1..=999 {
            let mut chase = Chase { steps_left, ..chase(0, 0, Due::Start, true, 1) };
            let start = chase.calc_computer_move().unwrap().unwrap();
            chase.update_computer_move(&start).unwrap();
            assert!(
                (steps_left.min(7)..=steps_left).contains(&STEPS_TO_WIN[chase.child][chase.bunny])
            );
        }
    }

    #[test]
    fn the_last_step_may_still_catch_and_an_illegal_one_is_free() {
        let last_step = |key| {
            let mut chase = Chase { steps_left: 1, ..chase(0, 1, Due::Child, true, 1) };
            _ = chase.update_player_move(key);
            chase.state()
        };
        assert_eq!(
            ["d", "S", "w", "x"].map(last_step),
            [
                GameState::PlayerWon,
                GameState::PlayerLost,
                GameState::InProgress,
                GameState::InProgress
            ]
        );
    }
}
