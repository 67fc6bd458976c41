//! What each request does to a game, and how a game looks as JSON.

use serde_json::{Map, Value};

use super::{
    App,
    error::ApiError,
    json::{option_texts, read},
    store::{Inserted, Receipt, Stored},
};
use crate::{
    api::{
        games::{GameBody, KindBody, MoveRequest, NewGameRequest, OptionBody},
        matches::new_secret,
    },
    arcade::{
        BATTLESHIP, Controls, Export, GameKind, GameOption, GameState, LoggedGame, Options,
        Refusal, Values,
    },
    model::{Battle, words::quoted},
    script::record::Record,
    strategy::fresh_seed,
};

pub(super) fn kinds(app: &App) -> Vec<KindBody> {
    let option = |option: &GameOption| {
        let &GameOption { name, help, default, .. } = option;
        let text = OptionBody { name, help, default, ..OptionBody::default() };
        match &option.values {
            Values::Choice(choices) => OptionBody { choices: Some(choices), ..text },
            Values::Number(range) => {
                OptionBody { min: Some(*range.start()), max: Some(*range.end()), ..text }
            }
            Values::Text => text,
        }
    };
    let kind = |kind: &GameKind| KindBody {
        kind: kind.name,
        title: kind.title,
        about: kind.about,
        controls: match kind.controls {
            Controls::Cells => "cells",
            Controls::Steps => "steps",
            Controls::Text => "text",
        },
        options: kind.options.iter().map(option).collect(),
    };
    app.registry.kinds().iter().map(kind).collect()
}

pub(super) fn create(
    app: &App,
    key: Option<String>,
    fields: Map<String, Value>,
) -> Result<GameBody, ApiError> {
    let receipt = key.map(|key| Receipt::new(key, fields.clone()));
    let request: NewGameRequest = read(fields).map_err(|_| {
        ApiError::malformed("`kind` must name a game, and any `rematch_of` be an id")
    })?;
    let kind = app.registry.find(&request.kind).map_err(Refusal::from)?;
    let mut given = option_texts(&request.options);
    let seed = given.remove("seed").map_or(Ok(fresh_seed()), |seed| {
        seed.parse().map_err(|_| {
            Refusal::from(format!("the seed {} is not a signed 64-bit whole number", quoted(&seed)))
        })
    })?;
    let options = Options::check(&kind.options, &given, seed)?;

    let earlier = request.rematch_of.and_then(|id| Game::load(app, &id).ok());
    let earlier =
        earlier.filter(|earlier| earlier.kind.name == kind.name && earlier.logged.has_ended());
    let memories = earlier.map(|earlier| earlier.logged.game().memories()).unwrap_or_default();
    let logged = LoggedGame::start_recalling(kind, &options, memories)?;
    let game = Game { id: new_secret(), logged, kind, options };
    let stored = Stored {
        kind: kind.name.to_owned(),
        options: game.options.clone(),
        log: game.logged.log().to_vec(),
    };
    match app.store.insert_game(&game.id, &stored, receipt.as_ref())? {
        Inserted::Before(earlier) => show(app, &earlier),
        Inserted::Now { evicted } => {
            evicted.iter().for_each(|id| app.rooms.close(id));
            Ok(game.body())
        }
    }
}

pub(super) fn show(app: &App, id: &str) -> Result<GameBody, ApiError> {
    Ok(Game::load(app, id)?.body())
}

pub(super) fn play(app: &App, id: &str, fields: Map<String, Value>) -> Result<GameBody, ApiError> {
    let mut game = Game::load(app, id)?;
    let request: MoveRequest = read(fields)?;
    let moves = game.logged.moves();
    if let Some(after) = request.after.filter(|&after| after != moves) {
        return Err(ApiError::conflict(format!("the game is after move {moves}, not {after}")));
    } else if game.logged.has_ended() {
        return Err(ApiError::conflict("the game has ended"));
    }
    game.logged.play(&request.r#move)?;
    if !app.store.advance_game(id, moves, game.logged.log(), game.logged.has_ended())? {
        return Err(ApiError::conflict("another request changed the game first"));
    }
    Ok(game.body())
}

pub(super) fn export(app: &App, id: &str, name: &str) -> Result<Export, ApiError> {
    let logged = Game::load(app, id)?.logged;
    if !logged.game().exports().contains(&name) {
        return Err(ApiError::unknown("file for this kind of game"));
    } else if !logged.has_ended() {
        return Err(ApiError::conflict("the game has not ended"));
    }
    logged.game().export(name).ok_or_else(|| ApiError::internal("the file could not be made", name))
}

/// The match of a game of Battleship that has ended.
pub(super) fn ended_battle(app: &App, id: &str) -> Result<Battle, ApiError> {
    let Game { kind, logged, .. } = Game::load(app, id)?;
    if kind.name != BATTLESHIP {
        return Err(ApiError::unknown("review for this kind of game"));
    } else if !logged.has_ended() {
        return Err(ApiError::conflict("the game has not ended"));
    }
    let text = logged.game().export("record").map(|file| file.into_parts().1).unwrap_or_default();
    let record = String::from_utf8_lossy(&text).parse::<Record>();
    Ok(record.map_err(|cause| ApiError::internal("the game has no record", cause))?.into_battle())
}

struct Game<'a> {
    id: String,
    kind: &'a GameKind,
    options: Options,
    logged: LoggedGame,
}

impl<'a> Game<'a> {
    fn load(app: &'a App, id: &str) -> Result<Self, ApiError> {
        let Stored { kind, options, log } =
            app.store.find_game(id)?.ok_or_else(|| ApiError::unknown("game"))?;
        let damaged =
            |cause: Refusal| ApiError::internal("the stored game cannot be rebuilt", cause);
        let kind = app.registry.find(&kind).map_err(|unknown| damaged(unknown.into()))?;
        Ok(Self {
            id: id.to_owned(),
            kind,
            logged: LoggedGame::restore(kind, &options, log).map_err(damaged)?,
            options,
        })
    }

    fn body(&self) -> GameBody {
        let game = self.logged.game();
        let details = game.details().and_then(|text| serde_json::from_str(&text).ok());
        let body = GameBody {
            id: self.id.clone(),
            kind: self.kind.name,
            state: match game.state() {
                GameState::InProgress => "in_progress",
                GameState::PlayerWon => "player_won",
                GameState::PlayerLost => "player_lost",
                GameState::Draw => "draw",
            },
            moves: self.logged.moves(),
            board: game.board(),
            status: self.logged.status(),
            options: self.options.values.clone(),
            exports: game.exports().iter().map(|&name| name.to_owned()).collect(),
            seed: self.logged.has_ended().then(|| self.options.seed().to_string()),
            details: Map::new(),
        };
        body.with_details(details.unwrap_or_default())
    }
}
