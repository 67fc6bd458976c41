//! Every seat waits by long polls, while the matches move at a steady pace.

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::{
    sync::{Semaphore, SetOnce},
    task::JoinSet,
    time::{Instant, sleep_until, timeout_at},
};

use crate::{
    OPENING_SHOTS, cell,
    client::{Connection, Seat},
    common::Report,
};

const MOVES_A_SECOND: f64 = 2000.0;
const MOVES_EACH: usize = 6;
/// The pause between the last seat's connecting and the first move.
const WARM_UP: Duration = Duration::from_secs(3);
/// The connections that the moves share.
const MOVERS: usize = 128;

/// What the two seats of a match share.
struct Schedule {
    /// When the first match has its first move. It is known once all seats have connected.
    start: Arc<SetOnce<Instant>>,
    /// How much later this match has its first move.
    offset: Duration,
    between_moves: Duration,
    /// When the latest move was to be sent. Any wait for a connection counts too.
    sent_at: Mutex<Instant>,
}

struct Movers {
    address: String,
    idle: Mutex<VecDeque<Connection>>,
    places: Semaphore,
}

pub async fn measure(address: &str, matches: Vec<[Seat; 2]>, report: &mut Report) {
    let count = matches.len() as f64;
    let between_moves = Duration::from_secs_f64(count / MOVES_A_SECOND);
    let known_start = Arc::new(SetOnce::new());
    let movers = Movers {
        address: address.to_owned(),
        idle: Mutex::default(),
        places: Semaphore::new(MOVERS),
    };
    let movers = Arc::new(movers);
    let mut seats = JoinSet::new();
    for (number, pair) in matches.into_iter().enumerate() {
        let offset = between_moves.mul_f64(number as f64 / count);
        let start = Arc::clone(&known_start);
        let schedule =
            Arc::new(Schedule { start, offset, between_moves, sent_at: Instant::now().into() });
        for seat in pair {
            let waiting = Connection::open(address).await.expect("a connection");
            seats.spawn(sit(waiting, seat, Arc::clone(&schedule), Arc::clone(&movers)));
        }
    }
    let start = Instant::now() + WARM_UP;
    known_start.set(start).expect("it is set once");
    let deadline = start + between_moves * MOVES_EACH as u32 + Duration::from_secs(30);
    let mut latencies = Vec::new();
    let mut errors = 0;
    while let Ok(Some(seat)) = timeout_at(deadline, seats.join_next()).await {
        match seat {
            Ok(Ok(heard)) => latencies.extend(heard),
            _ => errors += 1,
        }
    }
    errors += seats.len();
    let rate = latencies.len() as f64 / start.elapsed().as_secs_f64();
    latencies.sort_unstable();
    let p99 =
        latencies.get(latencies.len() * 99 / 100).map_or(f64::INFINITY, Duration::as_secs_f64);
    let rounded = (rate / 10.0).round() * 10.0;
    report.at_least("live matches: moves a second, to the nearest ten", rounded, MOVES_A_SECOND);
    report.at_most("live matches: errors", errors as f64, 0.0);
    report.at_most("live matches: p99 until a move is heard, ms", 1000.0 * p99, 50.0);
}

/// Returns how long each of the opponent's moves took to arrive.
async fn sit(
    mut waiting: Connection,
    seat: Seat,
    schedule: Arc<Schedule>,
    movers: Arc<Movers>,
) -> io::Result<Vec<Duration>> {
    let mut now = waiting.await_change(&seat, 0).await?;
    let mut latencies = Vec::new();
    for shot in 0..MOVES_EACH {
        if now.turn == now.you {
            let firing = fire(seat.clone(), shot, Arc::clone(&schedule), Arc::clone(&movers));
            // A move that fails is never heard, which counts as an error.
            tokio::spawn(async {
                firing.await.inspect_err(|error| eprintln!("a move failed: {error}"))
            });
        }
        let turn = now.turn;
        while now.turn == turn {
            now = waiting.await_change(&seat, now.version).await?;
        }
        if now.turn == now.you {
            latencies.push(schedule.sent_at.lock().expect("no panic").elapsed());
        }
    }
    // It waits on, so that the load stays the same until the last match has moved.
    tokio::spawn(async move { waiting.await_change(&seat, now.version).await });
    Ok(latencies)
}

async fn fire(
    seat: Seat,
    shot: usize,
    schedule: Arc<Schedule>,
    movers: Arc<Movers>,
) -> io::Result<()> {
    let due = *schedule.start.wait().await + schedule.offset + schedule.between_moves * shot as u32;
    sleep_until(due).await;
    *schedule.sent_at.lock().expect("no panic") = due;
    let _place = movers.places.acquire().await;
    // The longest idle goes first, so that the server closes none for being idle.
    let idle = movers.idle.lock().expect("no panic").pop_front();
    let mut connection = match idle {
        Some(connection) => connection,
        None => Connection::open(&movers.address).await?,
    };
    connection.play(&seat, &cell(OPENING_SHOTS + shot)).await?;
    movers.idle.lock().expect("no panic").push_back(connection);
    Ok(())
}
