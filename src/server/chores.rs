//! What the server does as time passes, without being asked.

use std::{convert::Infallible, sync::Arc, time::Duration};

use super::{App, rooms::Behind, uptime::TICK};

const EXPIRY_CHECK: Duration = Duration::from_secs(3600);

pub(super) async fn keep_time(app: &Arc<App>) -> Infallible {
    loop {
        tokio::time::sleep(TICK).await;
        app.uptime.tick();
        // A slow disk must not hold up the next tick.
        tokio::spawn(sweep(Arc::clone(app)));
    }
}

/// Ends the matches whose time is up, and tells who has left.
pub(super) async fn sweep(app: Arc<App>) {
    let Behind { open: mut behind, closed } = app.rooms.sweep(app.uptime.now());
    if !closed.is_empty() {
        let reopen = move |app: &App| {
            let load = |id: String| {
                let room = app.load_room(&id).ok().flatten();
                room.is_none().then(|| app.rooms.close(&[id]));
                room
            };
            Ok(closed.into_iter().filter_map(load).collect::<Vec<_>>())
        };
        behind.extend(app.work(reopen).await.unwrap_or_default());
    }
    let catch_up = |room| {
        let app = Arc::clone(&app);
        tokio::spawn(async move { app.catch_up(&room).await })
    };
    for task in behind.into_iter().map(catch_up).collect::<Vec<_>>() {
        _ = task.await;
    }
}

pub(super) async fn expire(app: &App) -> Infallible {
    loop {
        tokio::time::sleep(EXPIRY_CHECK).await;
        // A failure is logged, and the next round tries again.
        app.rooms.close(&app.store.expire().await.unwrap_or_default());
    }
}
