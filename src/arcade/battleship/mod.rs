//! Battleship against a built-in player. The person is player 1.

mod details;

use super::{Controls, Export, GameAlgo, GameKind, GameOption, GameState, Options, Refusal};
use crate::{
    VisualiserKind, VisualiserOptions,
    model::{Battle, Dims, Fleet, Layout, Mark, Rules, Side, text, words::joined},
    player::{self, Player, PlayerSpec, Reply, person},
    script::{record::RecordWriter, typed::Typed},
    strategy::{Placer, generator},
};

pub(super) const NAME: &str = "battleship";
const PERSON: Side = Side::One;
const COMPUTER: Side = Side::Two;
/// Joins the `put`s of a move that places several crafts.
const AND: &str = "; ";

pub(super) fn kind() -> GameKind {
    const YES_OR_NO: &[&str] = &["true", "false"];
    GameKind::new(
        NAME,
        "Battleship",
        "Hide your fleet, then sink the enemy's before it sinks yours.",
        Controls::Text,
        create,
    )
    .with_option(
        GameOption::choice("computer", "The opponent", &["random", "hunt", "density", "expert"])
            .with_default("hunt"),
    )
    .with_option(GameOption::choice("rules", "The rule set", &Rules::NAMES).with_default("course"))
    .with_option(GameOption::number("size", "The side of the board", 5..=20).with_default("10"))
    .with_option(GameOption::choice("dims", "A square or a cube", &["2", "3"]).with_default("2"))
    .with_option(GameOption::choice(
        "turns",
        "When the turn passes",
        &["alternate", "streak", "salvo"],
    ))
    .with_option(GameOption::choice("touching", "Whether crafts may touch", YES_OR_NO))
    .with_option(GameOption::choice("no-touching", "The opposite of touching", YES_OR_NO))
    .with_option(GameOption::text("fleet", "The crafts, such as Carrier,Cruiser,Cruiser"))
}

fn refusal(cause: impl ToString) -> Refusal {
    cause.to_string().into()
}

fn rules(options: &Options) -> Result<Rules, Refusal> {
    let mut rules: Rules = options.get("rules").unwrap_or_default().parse()?;
    rules = rules.with_size(options.number("size").unwrap_or_default() as u8).map_err(refusal)?;
    rules = rules.with_dims(options.number("dims").and_then(Dims::from_count).unwrap_or(Dims::Two));
    if let Some(turns) = options.get("turns") {
        rules = rules.with_turns(turns.parse()?);
    }
    if let Some(fleet) = options.get("fleet") {
        rules = rules.with_fleet(&fleet.parse::<Fleet>().map_err(refusal)?).map_err(refusal)?;
    }
    match (options.get("touching"), options.get("no-touching")) {
        (Some("true"), Some("true")) => Err("touching and no-touching conflict".into()),
        (Some("true"), _) => Ok(rules.with_touching(true)),
        (Some(_), _) | (_, Some("true")) => Ok(rules.with_touching(false)),
        _ => Ok(rules),
    }
}

fn create(options: &Options) -> Result<Box<dyn GameAlgo>, Refusal> {
    let (rules, level) = (rules(options)?, options.get("computer").unwrap_or_default());
    let create = |spec: &str, name| {
        spec.parse::<PlayerSpec>().map_err(refusal)?.create(name).map_err(refusal)
    };
    let (person, computer) =
        (create("human", "Player")?, create(&format!("{level}:{}", options.seed()), "Computer")?);
    Ok(Box::new(Battleship {
        battle: Battle::new(rules, player::contestant(&*person), player::contestant(&*computer)),
        own: Layout::new(rules),
        hidden: Layout::new(rules),
        computer,
        has_rejoined: false,
        seed: options.seed(),
        moves: 0,
    }))
}

struct Battleship {
    battle: Battle,
    /// The person's fleet, while it is being placed and after.
    own: Layout,
    /// The computer's fleet. It is the game's first move, so that one that cannot be placed fails at once.
    hidden: Layout,
    computer: Box<dyn Player>,
    has_rejoined: bool,
    seed: i64,
    moves: i64,
}

impl Battleship {
    fn place(&mut self, text: &str) -> Result<String, Refusal> {
        let (mut layout, mut generator) = (self.own.clone(), generator(&[self.seed, self.moves]));
        let parts = text.split(AND.trim()).map(Typed::parse).collect::<Result<Vec<_>, _>>()?;
        if parts.len() > 1 && !parts.iter().all(|typed| matches!(typed, Typed::Put(_))) {
            return Err("only `put`s can be joined in one move".into());
        }
        for &typed in &parts {
            if person::place(&mut layout, typed, &mut generator)? {
                self.battle
                    .place(layout.clone())
                    .and_then(|()| self.battle.place(self.hidden.clone()))
                    .map_err(refusal)?;
            }
        }
        let placed_before = std::mem::replace(&mut self.own, layout).crafts().len();
        Ok(match self.own.crafts().get(placed_before..) {
            Some(added @ [_, ..]) => joined(added, AND),
            _ => joined(parts, AND),
        })
    }

    fn rows(&self, marks: &[Mark]) -> Vec<String> {
        let grid = self.battle.rules().grid();
        let row = |y| {
            let mut row = String::new();
            text::push_row(&mut row, grid, marks, y, text::push_symbols);
            row
        };
        (0..grid.side()).map(row).collect()
    }
}

impl GameAlgo for Battleship {
    fn state(&self) -> GameState {
        match self.battle.outcome().map(|outcome| outcome.winner()) {
            None => GameState::InProgress,
            Some(PERSON) => GameState::PlayerWon,
            Some(COMPUTER) => GameState::PlayerLost,
        }
    }

    fn board(&self) -> Vec<String> {
        self.rows(self.battle.view(PERSON).marks())
    }

    fn update_player_move(&mut self, text: &str) -> Result<String, Refusal> {
        let played = if self.battle.has_started() {
            let cell = person::aim(self.battle.view(PERSON), Typed::parse(text)?)?;
            self.battle.fire(cell).map_err(refusal)?;
            cell.label()
        } else {
            self.place(text)?
        };
        self.moves += 1;
        Ok(played)
    }

    fn calc_computer_move(&mut self) -> Result<Option<String>, Refusal> {
        let view = self.battle.view(COMPUTER);
        if self.hidden.crafts().is_empty() {
            let mut layout = Layout::new(*view.rules());
            Placer::check(*view.rules()).map_err(refusal)?;
            self.computer.put_crafts(&mut layout).map_err(refusal)?;
            self.has_rejoined = true;
            return Ok(Some(joined(layout.crafts(), AND)));
        } else if !self.battle.has_started() || self.battle.to_move() != Some(COMPUTER) {
            return Ok(None);
        } else if !std::mem::replace(&mut self.has_rejoined, true) {
            self.computer.rejoin(view).map_err(refusal)?;
        }
        match self.computer.next_shot(view).map_err(refusal)? {
            Reply::Move(cell) => Ok(Some(cell.label())),
            _ => Err("the computer has no shot".into()),
        }
    }

    fn update_computer_move(&mut self, text: &str) -> Result<(), Refusal> {
        text.split(AND).try_for_each(|part| match Typed::parse(part)? {
            Typed::Put(craft) => self.hidden.put(craft).map_err(refusal),
            Typed::Shoot(cell) => self.battle.fire(cell).map(drop).map_err(refusal),
            _ => Err("that is no move of the computer's".into()),
        })
    }

    fn status(&self) -> String {
        match &self.own.missing()[..] {
            _ if self.battle.has_started() => {
                format!("Afloat: {}.", joined(self.battle.view(PERSON).afloat(), ", "))
            }
            [] => "Your fleet is ready.".to_owned(),
            missing => format!("To place: {}.", joined(missing, ", ")),
        }
    }

    fn details(&self) -> Option<String> {
        Some(details::of(self).to_string())
    }

    fn exports(&self) -> &[&str] {
        &["record", "gif"]
    }

    fn export(&self, name: &str) -> Option<Export> {
        if name == "record" {
            return Some(Export::new(
                "text/plain; charset=utf-8",
                RecordWriter::default().new_lines(&self.battle).into(),
            ));
        }
        let mut gif = Vec::new();
        let chart = VisualiserKind::ChartGif.create(
            &mut gif,
            self.battle.rules(),
            &VisualiserOptions::default(),
        );
        chart.and_then(|mut chart| chart.close(&self.battle)).ok()?;
        Some(Export::new("image/gif", gif))
    }
}
