//! A built-in player as a bot: it reads the referee's lines, and answers them.

mod game;

use crate::{
    model::{CraftKind, RuleOptions, Rules, words::quoted},
    player::{Level, News, SendPlayer},
    script::Line,
    strategy::{derive_seed, fresh_seed},
};
use game::{Game, Unusable, read_craft};

/// What the engine does about one line.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Response {
    /// The lines for the referee.
    pub answer: Vec<String>,
    /// Why the line could not be used.
    pub error: Option<String>,
    pub is_last: bool,
}

pub(crate) struct Engine {
    player: Box<SendPlayer>,
    /// The seed in the player's spec. It is used instead of the referee's.
    seed: Option<i64>,
    /// Whether answers name cells as in `B4`, instead of giving numbers.
    names_cells: bool,
    games_begun: i64,
    shapes: Vec<CraftKind>,
    /// It is `None` between games, and in a game whose rules could not be read.
    game: Option<Game>,
}

impl Engine {
    pub fn new(level: Level, seed: Option<i64>, names_cells: bool) -> Self {
        Self::of(level.create("", 0), seed, names_cells)
    }

    pub fn of(player: Box<SendPlayer>, seed: Option<i64>, names_cells: bool) -> Self {
        Self { player, seed, names_cells, games_begun: 0, shapes: Vec::new(), game: None }
    }

    /// If a move is due and cannot be made, the answer is `exit`, so that no referee waits for ever.
    pub fn read(&mut self, line: &Line) -> Response {
        let words: Vec<_> = line.words().map(|word| word.text).collect();
        let Some((&verb, rest)) = words.split_first() else { return Response::default() };
        match self.act(verb, rest) {
            Ok(answer) => Response { answer, error: None, is_last: verb == "quit" },
            Err(cause) => Response {
                answer: Vec::from_iter(matches!(verb, "place" | "turn").then(|| "exit".to_owned())),
                error: Some(format!("line {}, {}: {cause}", line.number, quoted(line.text.trim()))),
                is_last: false,
            },
        }
    }

    fn act(&mut self, verb: &str, rest: &[&str]) -> Result<Vec<String>, Unusable> {
        let player = &mut *self.player;
        let game = self.game.as_mut().ok_or("no game is under way; start one with `game`");
        match (verb, rest) {
            ("battleship", ["1"]) | ("quit", _) => {}
            ("battleship", _) => Err("this engine speaks version 1 of the protocol")?,
            ("game", _) => self.begin_game(rest)?,
            ("shape", [name, rows]) => {
                // The ships of six cells or more come with a shape too.
                if name.parse::<CraftKind>().is_err() {
                    self.shapes.insert(0, CraftKind::from_shape(name, rows)?);
                }
            }
            ("fleet", _) => {
                if game?.has_begun {
                    Err("the fleet cannot change once the game has begun")?;
                }
                // Without its fleet, the game cannot be played.
                let mut game = self.game.take().ok_or("no game is under way")?;
                let fleet: Result<Vec<_>, _> =
                    rest.iter().map(|name| read_craft(name, &self.shapes)).collect();
                game.set_fleet(&fleet?)?;
                self.game = Some(game);
            }
            ("place", _) => return game?.place(player, self.names_cells),
            ("turn", _) => return Ok(vec![game?.shoot(player, self.names_cells)?]),
            ("salvo", [count]) => {
                player.hear(News::Salvo(count.parse().map_err(|_| "the count is not a number")?))
            }
            ("result", _) => game?.take_result(player, rest)?,
            ("incoming", _) => game?.take_incoming(player, rest)?,
            ("reveal", _) => game?.take_reveal(rest)?,
            ("end", [how @ ("win" | "loss" | "unfinished")]) => {
                let ending = match *how {
                    "win" => News::Won,
                    "loss" => News::Lost,
                    _ => News::Unfinished,
                };
                game?.end(player, ending);
                self.game = None;
            }
            ("shape", _) => Err("write it like `shape Hook X./X./XX`")?,
            ("salvo", _) => Err("write it like `salvo 5`")?,
            ("end", _) => Err("a game ends with `end win`, `end loss` or `end unfinished`")?,
            _ => Err("this is not a message of the protocol, so it is ignored")?,
        }
        Ok(Vec::new())
    }

    /// A setting that is left out is as in the classic rules.
    fn begin_game(&mut self, settings: &[&str]) -> Result<(), Unusable> {
        if let Some(game) = self.game.take() {
            game.abandon(&mut *self.player);
        }
        self.shapes.clear();
        if let Some(word) = settings.iter().find(|word| !word.contains('=')) {
            Err(format!("{} is not a setting such as `size=10`", quoted(word)))?;
        }
        let setting =
            |key: &str| settings.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
        let option = |name: &str| match (name, setting(name)) {
            ("rules", None) => Some("classic"),
            ("touching", Some("yes")) => Some("true"),
            ("touching", Some("no")) => Some("false"),
            (_, value) => value,
        };
        let rules: Rules = RuleOptions::read(option)?.rules()?;
        let given = setting("seed").map(hash);
        let seed = match self.seed {
            Some(seed) if self.games_begun == 0 => seed,
            Some(seed) => derive_seed(&[seed, self.games_begun]),
            None => given.unwrap_or_else(fresh_seed),
        };
        self.games_begun += 1;
        self.player.new_game(seed)?;
        let opponent = hash(setting("opponent").unwrap_or_default()).cast_unsigned();
        self.player.hear(News::Meeting { number: self.games_begun.cast_unsigned(), opponent });
        self.game = Some(Game::new(rules, seed));
        Ok(())
    }
}

fn hash(text: &str) -> i64 {
    derive_seed(&text.bytes().map(i64::from).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests;
