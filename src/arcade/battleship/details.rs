//! All that the person may know of a game of Battleship, for a client to draw.

use serde_json::{Value, json};

use super::{Battleship, COMPUTER, PERSON};
use crate::model::{
    Coord, CraftKind, Layout, Mark, Orientation, PlaceError, Placement, Side, View,
};

const RECENT_SHOTS: usize = 30;

pub(super) fn of(game: &Battleship) -> Value {
    let (battle, rules) = (&game.battle, game.battle.rules());
    let (own, enemy) = (battle.board(PERSON), battle.board(COMPUTER));
    // The one place where the secret is read. Where crafts may touch, even a wreck's cells are part of it.
    let known_enemies: Vec<_> = match battle.outcome() {
        Some(_) => enemy.layout().crafts().to_vec(),
        None => enemy.sunk_crafts().filter(|_| !rules.touching()).collect(),
    };
    let crafts = |crafts: &[Placement], side: Side| -> Vec<_> {
        crafts
            .iter()
            .map(|&placed| {
                craft(placed, battle.board(side).sunk_crafts().any(|sunk| sunk == placed))
            })
            .collect()
    };
    let shots = battle.shots();
    let recent = shots[shots.len().saturating_sub(RECENT_SHOTS)..].iter().map(|&(side, shot)| {
        json!({"by": if side == PERSON { "player" } else { "computer" }, "cell": shot.coord().label(), "result": shot.result().in_words()})
    });
    json!({
        "own": game.rows(&if battle.has_started() { own.unveiled_marks() } else { game.own.marks() }),
        "own_seen": game.rows(&own.spectator_marks()),
        "rules": {"size": rules.size(), "dims": rules.dims().count(), "touching": rules.touching(), "turns": rules.turns().name()},
        "placing": (!battle.has_started()).then(|| placing(game)),
        "own_crafts": crafts(game.own.crafts(), PERSON),
        "enemy_crafts": crafts(&known_enemies, COMPUTER),
        "player": score(battle.view(PERSON)),
        "enemy": score(battle.view(COMPUTER)),
        "shots_left_in_turn": battle.shots_left_in_turn(),
        "recent_shots": recent.collect::<Vec<_>>(),
    })
}

fn craft(craft: Placement, is_sunk: bool) -> Value {
    let cells: Vec<_> =
        craft.cells().map(|cell| [cell.x(), cell.y(), cell.z().unwrap_or(0)]).collect();
    json!({"kind": craft.kind().name(), "orientation": craft.orientation().name(), "cells": cells, "sunk": is_sunk})
}

/// What one side has done to the other's fleet.
fn score(view: &View) -> Value {
    let names = |kinds: &[CraftKind]| kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>();
    let last = view.shots().last().map(|shot| shot.coord().label());
    json!({"shots": view.shots().len(), "hits": view.hits(), "last_shot": last, "targets": names(view.fleet()), "afloat": names(view.afloat())})
}

/// Enough for a preview that needs no knowledge of the rules: the next craft's shapes, and the free cells.
fn placing(game: &Battleship) -> Value {
    let missing = game.own.missing();
    let shapes = |&kind: &CraftKind| {
        Orientation::ALL
            .map(|facing| craft(Placement::from_top_left(kind, facing, Coord::new(0, 0)), false))
    };
    json!({
        "missing": missing.iter().map(|kind| kind.name()).collect::<Vec<_>>(),
        "shapes": missing.first().map(shapes),
        "free": game.rows(&free_cells(&game.own)),
    })
}

/// Water where a craft may lie, and unseen elsewhere.
fn free_cells(layout: &Layout) -> Vec<Mark> {
    let mark = |cell| match layout.check(Placement::from_top_left(
        CraftKind::Boat,
        Orientation::North,
        cell,
    )) {
        Err(PlaceError::Occupied(..) | PlaceError::NextTo(..)) => Mark::Unseen,
        _ => Mark::Water,
    };
    layout.rules().cells().map(mark).collect()
}
