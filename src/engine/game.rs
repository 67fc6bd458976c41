//! One game of the engine. It keeps the player's view from the referee's messages.

use crate::{
    advice::Position,
    model::{Answers, Coord, CraftKind, Layout, Mark, Placement, Rules, Shot, ShotResult, View},
    player::{News, Reply, SendPlayer},
    script::{Command, Line},
    strategy::{Clue, Which, likely_layout},
};

/// Why a line could not be used.
pub(super) type Unusable = Box<dyn std::error::Error + Send + Sync>;

pub(super) struct Game {
    view: View,
    /// The answers as they were given, once a sinking has named no craft.
    vague: Option<Position>,
    seed: i64,
    /// The opponent's crafts, as far as the referee has revealed them.
    revealed: Layout,
    pub has_begun: bool,
}

impl Game {
    pub fn new(rules: Rules, seed: i64) -> Self {
        let view = View::new(rules, rules.fleet().to_vec());
        Self { view, vague: None, seed, revealed: Layout::new(rules), has_begun: false }
    }

    pub fn set_fleet(&mut self, fleet: &[CraftKind]) -> Result<(), Unusable> {
        *self = Self::new(self.view.rules().with_fleet(fleet)?, self.seed);
        Ok(())
    }

    /// Tells the player the rules. A referee need not ask it to place.
    fn begin(&mut self, player: &mut SendPlayer) -> Result<(), Unusable> {
        match std::mem::replace(&mut self.has_begun, true) {
            true => Ok(()),
            false => Ok(player.rejoin(&self.view)?),
        }
    }

    pub fn place(
        &mut self,
        player: &mut SendPlayer,
        names_cells: bool,
    ) -> Result<Vec<String>, Unusable> {
        self.has_begun = true;
        let mut layout = Layout::new(*self.view.rules());
        let Reply::Move(()) = player.put_crafts(&mut layout)? else {
            Err("the player placed no fleet")?
        };
        let put = |craft: &Placement| match names_cells {
            true => {
                format!("put {} {} {}", craft.kind(), craft.orientation(), craft.top_left().label())
            }
            false => craft.to_string(),
        };
        Ok(layout.crafts().iter().map(put).chain(["endput".to_owned()]).collect())
    }

    /// Until its result comes, a shot counts as one of a salvo.
    pub fn shoot(
        &mut self,
        player: &mut SendPlayer,
        names_cells: bool,
    ) -> Result<String, Unusable> {
        self.begin(player)?;
        let cell = match player.next_shot(&self.view)? {
            Reply::Move(cell) => cell,
            // The last salvo may have more shots than there are cells left.
            _ => self.view.rules().grid().coord(0),
        };
        if self.view.mark(cell) == Some(Mark::Unseen) && !self.view.called().contains(&cell) {
            self.view.call(cell);
        }
        Ok(if names_cells {
            format!("shoot {}", cell.label())
        } else {
            format!("shoot {}", cell.words())
        })
    }

    pub fn take_result(&mut self, player: &mut SendPlayer, words: &[&str]) -> Result<(), Unusable> {
        self.begin(player)?;
        let (cell, clue) = self.read_shot(words)?;
        let added = match (self.view.mark(cell), clue.result()) {
            // Some referees answer `hit` to a second shot at a damaged cell.
            (Some(Mark::Hit | Mark::Sunk(_)), _) if clue.is_hit() => {
                Ok(self.view.add_shot(cell, ShotResult::Repeat)?)
            }
            (_, Some(result)) if self.vague.is_none() || !clue.is_hit() => {
                let shot = self.view.add_shot(cell, result);
                self.vague
                    .iter_mut()
                    .filter(|_| shot.is_ok())
                    .for_each(|position| position.add(cell, clue));
                shot.map_err(Into::into)
            }
            _ => self.guess_the_wrecks(player, cell, clue),
        };
        match added {
            Ok(shot) => player.hear(News::Result(shot)),
            // Whatever was wrong with the answer, the cell must not be shot again.
            Err(_) if self.view.mark(cell) == Some(Mark::Unseen) => {
                self.vague
                    .iter_mut()
                    .for_each(|position| position.add(cell, Clue::Hit(Which::Any)));
                player.hear(News::Result(self.view.add_shot(cell, ShotResult::Hit)?));
            }
            Err(_) => {}
        }
        added.map(drop)
    }

    /// Adds a hit, after a sinking that named no craft. The player is told the likeliest crafts, and
    /// starts afresh if those change.
    fn guess_the_wrecks(
        &mut self,
        player: &mut SendPlayer,
        cell: Coord,
        clue: Clue,
    ) -> Result<Shot, Unusable> {
        let mut position =
            self.vague.clone().map_or_else(|| Position::from_view(&self.view), Ok)?;
        position.add(cell, clue);
        let view = position.likeliest_view().ok_or("no layout fits this result")?;
        let (&shot, earlier) = view.shots().split_last().ok_or("no layout fits this result")?;
        if earlier != self.view.shots() {
            player.new_game(self.seed)?;
            player.rejoin(&view)?;
        }
        (self.view, self.vague) = (view, Some(position));
        Ok(shot)
    }

    pub fn take_incoming(
        &mut self,
        player: &mut SendPlayer,
        words: &[&str],
    ) -> Result<(), Unusable> {
        self.begin(player)?;
        let (cell, clue) = self.read_shot(words)?;
        player.hear(News::Incoming(Shot::new(cell, clue.result().unwrap_or(ShotResult::Hit))));
        Ok(())
    }

    fn read_shot(&self, words: &[&str]) -> Result<(Coord, Clue), Unusable> {
        let rules = self.view.rules();
        let is_answer = |word: &&str| word.chars().all(char::is_alphabetic);
        let (cell, answer) =
            words.split_at(words.iter().position(is_answer).unwrap_or(words.len()));
        let cell: Coord = cell.join(" ").parse()?;
        if !rules.contains(cell) {
            Err(format!("{} is outside the {} board", cell.words(), rules.grid()))?;
        }
        let kind = |name| read_craft(name, rules.fleet()).map(Which::Kind);
        let clue = match answer {
            ["water" | "miss"] => Clue::Miss,
            ["hit", name] if rules.answers() == Answers::Named => Clue::Hit(kind(name)?),
            ["hit" | "repeat"] | ["hit", _] => Clue::Hit(Which::Any),
            ["sunk", ..] if rules.answers() == Answers::Hit => Clue::Hit(Which::Any),
            ["sunk"] => Clue::Sinking(Which::Any),
            ["sunk", name] => {
                Clue::Sinking(name.parse().map(Which::Length).or_else(|_| kind(name))?)
            }
            _ => Err("a result is `water`, `hit`, `hit CRAFT`, `sunk CRAFT` or `repeat`")?,
        };
        Ok((cell, clue))
    }

    pub fn take_reveal(&mut self, words: &[&str]) -> Result<(), Unusable> {
        let line = Line::new(1, format!("put {}", words.join(" ")));
        match Command::parse(&line, self.view.rules().fleet()).map_err(|fault| fault.cause)? {
            Some(Command::Put(craft)) => Ok(self.revealed.put(craft)?),
            _ => Err("write it like `reveal Cruiser EAST 1 2`")?,
        }
    }

    /// If the referee has not revealed the fleet, a learner is shown one that fits its shots.
    pub fn end(&self, player: &mut SendPlayer, ending: News) {
        if ending != News::Unfinished && self.has_begun && player.learns() {
            let crafts = match self.revealed.missing().is_empty() {
                true => self.revealed.crafts().to_vec(),
                false if self.view.hits() == 0 => Vec::new(),
                false => likely_layout(&self.view),
            };
            crafts.into_iter().for_each(|craft| player.hear(News::Revealed(craft)));
        }
        player.hear(if self.has_begun { ending } else { News::Unfinished });
    }

    /// Ends a game that the referee left without an `end`.
    pub fn abandon(&self, player: &mut SendPlayer) {
        self.end(player, if self.view.afloat().is_empty() { News::Won } else { News::Unfinished });
    }
}

/// Reads a craft's name or length.
pub(super) fn read_craft(word: &str, shapes: &[CraftKind]) -> Result<CraftKind, Unusable> {
    match word.parse().ok().and_then(CraftKind::from_length) {
        Some(kind) => Ok(kind),
        None => Ok(CraftKind::read_typed(word, shapes)?),
    }
}
