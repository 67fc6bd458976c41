//! Battleship against a built-in player. The person is player 1.

use std::sync::LazyLock;

use super::{Controls, Export, GameAlgo, GameKind, GameOption, GameState, Options, Refusal};
use crate::{
    api::battleship::BattleshipBody,
    model::{
        Action, Battle, Contestant, Layout, RuleOptions, Rules, Scene, Side, Turns, Viewer, text,
        words::joined,
    },
    player::{self, Move, Player, PlayerSpec, Reply, Seat, teach},
    script::{
        record::{Record, RecordWriter},
        typed,
    },
    strategy::Placer,
    table::Table,
    visualiser::chart_gif,
};

pub(crate) const NAME: &str = "battleship";
pub(crate) const EXPORTS: [&str; 2] = ["record", "gif"];
const PERSON: Side = Side::One;
const COMPUTER: Side = Side::Two;
const COMPUTER_NAME: &str = "Computer";
/// Each request goes through them all, so they are few.
const MAX_MEMORIES: usize = 20;
const MAX_MEMORY_BYTES: usize = 64 << 10;

pub(super) fn kind() -> GameKind {
    static LEVELS: LazyLock<Vec<&str>> =
        LazyLock::new(|| player::levels().map(|(word, _)| word).collect());
    let about = "Hide your fleet, then sink the enemy's before it sinks yours.";
    let computer = GameOption::choice("computer", "The opponent", &LEVELS).with_default("hunt");
    let kind = GameKind::new(NAME, "Battleship", about, Controls::Text, create);
    rule_options().into_iter().fold(kind.with_option(computer), GameKind::with_option)
}

/// The options that [`rules`] reads.
pub(crate) fn rule_options() -> Vec<GameOption> {
    const YES_OR_NO: &[&str] = &["true", "false"];
    let sizes = i64::from(*Rules::SIZES.start())..=i64::from(*Rules::SIZES.end());
    vec![
        GameOption::choice("rules", "The rule set", &Rules::NAMES).with_default("course"),
        GameOption::number("size", "The side of the board", sizes).with_default("10"),
        GameOption::choice("dims", "A square or a cube", &["2", "3"]).with_default("2"),
        GameOption::choice("turns", "When the turn passes", &Turns::NAMES),
        GameOption::choice("touching", "Whether crafts may touch", YES_OR_NO),
        GameOption::choice("no-touching", "The opposite of touching", YES_OR_NO),
        GameOption::text("fleet", "The crafts, such as Carrier,Cruiser,Cruiser"),
    ]
}

pub(crate) fn rules(options: &Options) -> Result<Rules, Refusal> {
    RuleOptions::read(|name| options.get(name)).map_err(refusal)?.rules().map_err(refusal)
}

/// Makes one of [`EXPORTS`].
pub(crate) fn export(battle: &Battle, name: &str) -> Option<Export> {
    match name {
        "record" => {
            let text = RecordWriter::default().new_lines(battle);
            Some(Export::new("text/plain; charset=utf-8", text.into()))
        }
        "gif" => Some(Export::new("image/gif", chart_gif(battle).ok()?)),
        _ => None,
    }
}

fn refusal(cause: impl ToString) -> Refusal {
    cause.to_string().into()
}

fn create(options: &Options) -> Result<Box<dyn GameAlgo>, Refusal> {
    let (rules, seed) = (rules(options)?, options.seed());
    let spec = format!("{}:{seed}", options.get("computer").unwrap_or_default());
    let spec: PlayerSpec = spec.parse().map_err(refusal)?;
    let computer = spec.create(COMPUTER_NAME).map_err(refusal)?;
    let battle = Battle::new(rules, Contestant::person("Player"), player::contestant(&*computer));
    let table = Table::new(battle, [seed; 2]);
    Ok(Box::new(Battleship {
        table,
        learns: computer.learns(),
        spec,
        memories: Vec::new(),
        computer: None,
    }))
}

/// The computer's fleet comes before any move of the person's, so one that cannot be placed fails at once.
struct Battleship {
    table: Table,
    spec: PlayerSpec,
    learns: bool,
    /// The records of the games that this is a rematch of, oldest first.
    memories: Vec<String>,
    /// Seated only when it has to choose, which a game that is being rebuilt never asks.
    computer: Option<Seat>,
}

impl Battleship {
    fn scene(&self) -> Scene<'_> {
        self.table.scene(Viewer::Seat(PERSON))
    }

    /// The computer, once it has gone through the earlier games.
    fn taught_computer(&self) -> Result<Box<dyn Player>, Refusal> {
        let mut computer = self.spec.create(COMPUTER_NAME).map_err(refusal)?;
        for memory in self.memories.iter().filter(|_| self.learns) {
            let earlier = memory.parse::<Record>().map_err(refusal)?.into_battle();
            if earlier.rules().plays_like(self.table.battle().rules()) {
                teach(&mut *computer, &earlier, COMPUTER).map_err(refusal)?;
            }
        }
        Ok(computer)
    }

    fn remarks(&self) -> Option<Vec<String>> {
        let has_any = self.learns && self.state() != GameState::InProgress;
        let mut computer = has_any.then(|| self.taught_computer())?.ok()?;
        teach(&mut *computer, self.table.battle(), COMPUTER).ok()?;
        Some(computer.remarks())
    }
}

impl GameAlgo for Battleship {
    fn state(&self) -> GameState {
        match self.table.battle().outcome().map(|outcome| outcome.winner()) {
            None => GameState::InProgress,
            Some(PERSON) => GameState::PlayerWon,
            Some(COMPUTER) => GameState::PlayerLost,
        }
    }

    fn board(&self) -> Vec<String> {
        let scene = self.scene();
        text::rows(scene.rules.grid(), scene.waters[COMPUTER].view.marks())
    }

    fn update_player_move(&mut self, text: &str) -> Result<String, Refusal> {
        self.table.play(PERSON, text).map_err(refusal)
    }

    fn calc_computer_move(&mut self) -> Result<Option<String>, Refusal> {
        if !self.table.awaits(COMPUTER) {
            return Ok(None);
        }
        let seat = match self.computer.take() {
            Some(seat) => seat,
            None => Seat::new(COMPUTER, self.taught_computer()?, false),
        };
        let (seat, battle) = (self.computer.insert(seat), self.table.battle());
        if battle.has_started() {
            seat.rejoin(battle.view(COMPUTER)).map_err(refusal)?;
            seat.hear_shots(battle.shots());
        } else {
            Placer::check(*battle.rules()).map_err(refusal)?;
        }
        match seat.ask(battle.view(COMPUTER), battle.has_started()).map_err(refusal)? {
            Reply::Move(Move::Fleet(layout)) => Ok(Some(typed::write_move(layout.crafts()))),
            Reply::Move(Move::Shot(cell)) => Ok(Some(cell.label())),
            _ => Err("the computer has no shot".into()),
        }
    }

    fn update_computer_move(&mut self, text: &str) -> Result<(), Refusal> {
        if text.starts_with("battleship record") {
            self.memories.push(text.to_owned());
            return Ok(());
        }
        let mut layout = Layout::new(*self.table.battle().rules());
        for action in typed::read_move(text)? {
            match action {
                Action::Place(craft) => layout.put(craft).map_err(refusal)?,
                Action::Shoot(cell) => return self.table.fire(COMPUTER, cell).map_err(refusal),
                _ => return Err("that is no move of the computer's".into()),
            }
        }
        self.table.take_fleet(COMPUTER, layout).map_err(refusal)
    }

    fn status(&self) -> String {
        let scene = self.scene();
        match scene.draft.as_deref().map(Layout::missing).as_deref() {
            None => format!("Afloat: {}.", joined(scene.waters[COMPUTER].view.afloat(), ", ")),
            Some([]) => "Your fleet is ready.".to_owned(),
            Some(missing) => format!("To place: {}.", joined(missing, ", ")),
        }
    }

    fn details(&self) -> Option<String> {
        serde_json::to_string(&BattleshipBody::from(&self.scene()).with_remarks(self.remarks()))
            .ok()
    }

    fn memories(&self) -> Vec<String> {
        let record = RecordWriter::default().new_lines(self.table.battle());
        let without_comments = record
            .lines()
            .map(|line| line.split('#').next().unwrap_or_default().trim_end().to_owned() + "\n");
        let all = self.memories.iter().cloned().chain([without_comments.collect()]);
        let mut room = if self.learns { MAX_MEMORY_BYTES } else { 0 };
        let fits =
            |memory: &String| room.checked_sub(memory.len()).map(|left| room = left).is_some();
        let mut latest: Vec<_> = all.rev().take(MAX_MEMORIES).take_while(fits).collect();
        latest.reverse();
        latest
    }

    fn exports(&self) -> &[&str] {
        &EXPORTS
    }

    fn export(&self, name: &str) -> Option<Export> {
        export(self.table.battle(), name)
    }
}
