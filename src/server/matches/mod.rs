//! What each request does to a match between people.
//!
//! A change is made on a copy, stored, and only then published. So a failed write changes nothing,
//! and nobody hears of a move that a crash could lose.

mod body;
mod room;
mod saved;
mod state;

use std::{convert::Infallible, sync::Arc, time::Duration};

pub(super) use room::Rooms;
use room::{Room, Visit, now};
use serde_json::{Map, Value};
use state::{Match, Millis};

use crate::{
    api::{
        games::MoveRequest,
        matches::{
            JoinRequest, MatchBody, MatchState, NewMatchRequest, REMATCH, TURN_SECONDS,
            checked_name,
        },
    },
    arcade::{self, Options, Refusal},
    model::{Battle, Side},
    server::{
        App,
        error::ApiError,
        json::{Encoded, option_text, option_texts, read},
        store::{Inserted, Receipt, StoreError},
    },
    strategy::Placer,
};

/// Shorter than the time after which proxies and phones give up on a silent request.
const MAX_WAIT: Duration = Duration::from_secs(25);
/// How often clocks and absences are looked at.
const SWEEP: Duration = Duration::from_millis(200);

pub(super) async fn create(
    app: &Arc<App>,
    key: Option<String>,
    fields: Map<String, Value>,
) -> Result<(String, Encoded), ApiError> {
    let id = app.set_up(move |app| {
        let receipt = key.map(|key| Receipt::new(key, fields.clone()));
        let new = new_match(read(fields)?)?;
        Ok(match app.store.insert_match(&new.to_row(), receipt.as_ref())? {
            Inserted::Before(earlier) => earlier,
            Inserted::Now { evicted } => {
                evicted.iter().for_each(|id| app.rooms.close(id));
                app.rooms.open_new(new).snapshot().id.clone()
            }
        })
    });
    let id = id.await?;
    let guest = Guest::new(find(app, &id).await?, Some(Side::One));
    guest.catch_up(app).await;
    let with_secrets = |state: &Match, body| MatchBody {
        invite: state.terms.invite.clone(),
        ..with_key(state, Side::One, body)
    };
    Ok((id, guest.answer(app, with_secrets).await?))
}

fn new_match(request: NewMatchRequest) -> Result<Match, Refusal> {
    let options = Options::check(&arcade::rule_options(), &option_texts(&request.options), 0)?;
    let rules = arcade::rules(&options)?;
    Placer::check(rules).map_err(|no_room| no_room.to_string())?;
    let seconds = |given: &Value| {
        let seconds =
            option_text(given).parse().ok().filter(|seconds| TURN_SECONDS.contains(seconds));
        seconds.ok_or(format!("turn_seconds is {} to {}", TURN_SECONDS.start(), TURN_SECONDS.end()))
    };
    let turn_seconds = request.turn_seconds.as_ref().map(seconds).transpose()?;
    Ok(Match::new(
        rules,
        options.values,
        checked_name(&request.name.unwrap_or_default())?,
        turn_seconds,
    ))
}

pub(super) async fn join(
    app: &Arc<App>,
    id: &str,
    key: Option<String>,
    fields: Map<String, Value>,
) -> Result<Encoded, ApiError> {
    let room = find(app, id).await?;
    let receipt = key.map(|key| Receipt::new(key, fields.clone()));
    let request: JoinRequest = read(fields)?;
    let seated = Arc::clone(&room);
    change(app, &room, move |state, now| {
        let earlier = state.terms.joined_by.as_ref();
        match receipt.as_ref().zip(earlier).filter(|(this, earlier)| this.key == earlier.key) {
            Some((this, earlier)) if this != earlier => Err(StoreError::KeyReused)?,
            Some(_) => {}
            None if request.invite.is_none() || request.invite != state.terms.invite => Err(
                ApiError::forbidden("that is not this match's invitation; was the link cut off?"),
            )?,
            None if state.state() == MatchState::Waiting => state.join(
                checked_name(&request.name.unwrap_or_default()).map_err(Refusal::from)?,
                receipt,
                now,
            ),
            None if state.terms.is_waiting => Err(ApiError::conflict("the match was called off"))?,
            None => Err(ApiError::conflict("the seat is taken"))?,
        }
        drop(seated.visit(Side::Two));
        Ok(None)
    })
    .await?;
    Guest::new(room, Some(Side::Two))
        .answer(app, |state, body| with_key(state, Side::Two, body))
        .await
}

fn with_key(state: &Match, side: Side, body: MatchBody) -> MatchBody {
    MatchBody { key: Some(state.terms.seats[side].key.clone()), ..body }
}

pub(super) async fn show(
    app: &Arc<App>,
    id: &str,
    key: Option<&str>,
    since: Option<u64>,
) -> Result<Encoded, ApiError> {
    let guest = Guest::admit(app, id, key).await?;
    guest.catch_up(app).await;
    if let Some(since) = since {
        let (mut changes, mut stopping) =
            (guest.room.current.subscribe(), app.is_stopping.subscribe());
        tokio::select! {
            _ = changes.wait_for(|state| state.terms.version > since) => {}
            _ = stopping.wait_for(|&is_stopping| is_stopping) => {}
            () = tokio::time::sleep(MAX_WAIT) => {}
        }
    }
    guest.answer(app, |_, body| body).await
}

pub(super) async fn play(
    app: &Arc<App>,
    id: &str,
    key: Option<&str>,
    fields: Map<String, Value>,
) -> Result<Encoded, ApiError> {
    let guest = Guest::admit(app, id, key).await?;
    let side = guest.seat.ok_or_else(|| ApiError::forbidden("a move needs a seat's key"))?;
    let request: MoveRequest = read(fields)?;
    change(app, &guest.room, move |state, now| {
        let moves = state.terms.seats[side].moves;
        if let Some(after) = request.after.filter(|&after| after != moves) {
            Err(ApiError::conflict(format!("this seat is after move {moves}, not {after}")))
        } else if request.r#move.trim().eq_ignore_ascii_case(REMATCH) {
            Ok(state.offer_rematch(side, now)?)
        } else {
            Ok(state.play(side, &request.r#move, now).map(|()| None)?)
        }
    })
    .await?;
    guest.answer(app, |_, body| body).await
}

/// The battle of a match that has ended.
pub(super) async fn ended(app: &Arc<App>, id: &str) -> Result<Battle, ApiError> {
    let guest = Guest::admit(app, id, None).await?;
    guest.catch_up(app).await;
    let state = guest.room.snapshot();
    let battle = state.has_ended().then(|| state.table.battle().clone());
    battle.ok_or_else(|| ApiError::conflict("the match has not ended"))
}

/// Ends the matches whose time is up, and tells who has left.
pub(super) async fn keep_time(app: &Arc<App>) -> Infallible {
    loop {
        tokio::time::sleep(SWEEP).await;
        for room in app.rooms.sweep(now()) {
            // A failure is logged, and the next round tries again.
            _ = change(app, &room, |_, _| Ok(None)).await;
        }
    }
}

/// Whoever has a request open in a room.
struct Guest {
    room: Arc<Room>,
    seat: Option<Side>,
    _visit: Option<Visit>,
}

impl Guest {
    fn new(room: Arc<Room>, seat: Option<Side>) -> Self {
        Self { _visit: seat.map(|side| room.visit(side)), room, seat }
    }

    async fn admit(app: &Arc<App>, id: &str, key: Option<&str>) -> Result<Self, ApiError> {
        let room = find(app, id).await?;
        let wrong = || {
            ApiError::forbidden(
                "that is not the key of a seat in this match; was the link cut off?",
            )
        };
        let seat = key.map(|key| room.snapshot().seat_of(key).ok_or_else(wrong)).transpose()?;
        Ok(Self::new(room, seat))
    }

    /// If that cannot be stored, the match can still be read as it was.
    async fn catch_up(&self, app: &Arc<App>) {
        if self.room.is_behind(now()) {
            _ = change(app, &self.room, |_, _| Ok(None)).await;
        }
    }

    /// A large board takes milliseconds to write out, so a worker does it.
    async fn answer(
        self,
        app: &Arc<App>,
        amend: fn(&Match, MatchBody) -> MatchBody,
    ) -> Result<Encoded, ApiError> {
        let (state, seat, server_start) = (self.room.snapshot(), self.seat, self.room.server_start);
        let has_ended = state.has_ended();
        let answer = app
            .work(move |_| Ok(Encoded::of(&amend(&state, state.body(seat, server_start, now())))))
            .await;
        seat.filter(|_| has_ended).inspect(|&side| self.room.note_result_told(side));
        answer
    }
}

async fn find(app: &Arc<App>, id: &str) -> Result<Arc<Room>, ApiError> {
    if let Some(room) = app.rooms.find(id) {
        return Ok(room);
    }
    let id = id.to_owned();
    let load = move |app: &App| {
        let state = app.store.find_match(&id)?.ok_or_else(|| ApiError::unknown("match"))?;
        let damaged = |cause| ApiError::internal("the stored match cannot be rebuilt", cause);
        Ok(app.rooms.open_stored(Match::from_row(&id, &state).map_err(damaged)?))
    };
    app.work(load).await
}

/// Brings the match up to date, and applies `edit`, which may return a rematch to store with it.
async fn change(
    app: &Arc<App>,
    room: &Arc<Room>,
    edit: impl FnOnce(&mut Match, Millis) -> Result<Option<Match>, ApiError> + Send + 'static,
) -> Result<(), ApiError> {
    // The worker takes the pen along, so a request that is dropped halfway leaves no change half made.
    let (pen, room) = (Arc::clone(&room.pen).lock_owned().await, Arc::clone(room));
    let job = move |app: &App| {
        let (_pen, before, now) = (pen, room.snapshot(), now());
        let mut state = Match::clone(&before);
        room.bring_up_to_date(&mut state, now);
        // A refused edit has changed nothing, but the time that has passed still counts.
        let edited = edit(&mut state, now);
        if state != *before {
            store(app, &room, state, edited.as_ref().ok().and_then(Option::as_ref))?;
        }
        edited.map(|rematch| drop(rematch.map(|next| app.rooms.open_new(next))))
    };
    app.work(job).await
}

fn store(
    app: &App,
    room: &Room,
    mut state: Match,
    rematch: Option<&Match>,
) -> Result<(), ApiError> {
    let moves = |state: &Match| {
        (state.terms.is_waiting, state.terms.seats.0.each_ref().map(|seat| seat.moves))
    };
    let was_played = moves(&state) != moves(&room.snapshot());
    state.terms.version += 1;
    match app.store.update_match(&state.to_row(), was_played, rematch.map(Match::to_row).as_ref()) {
        Err(StoreError::Gone) => {
            app.rooms.close(&state.id);
            return Err(ApiError::unknown("match"));
        }
        evicted => evicted?.iter().for_each(|id| app.rooms.close(id)),
    };
    room.current.send_replace(Arc::new(state));
    Ok(())
}
