//! Forecasts how long one side still needs, after each of its shots.
//!
//! A forecast is a sample of playouts by `density`, slowed by the shots that the side tends to waste.
//! Playouts are costly and noisy, so they are made only at *anchors*: around each surprising answer, and
//! every few shots. A position between two anchors takes some playouts from each.

use rand::RngExt;

use super::grade::Graded;
use crate::{
    model::{Board, Layout, Mark, ShotResult, Turns},
    strategy::{
        generator,
        playout::{self, Playout},
    },
};

/// The work for one side's playouts, in the units of [`playout::work`].
const WORK_ON_SMALL_BOARD: usize = 12_000_000;
const WORK_ON_LARGE_BOARD: usize = 70_000_000;
/// If the work allows fewer playouts than this for each anchor, there are fewer anchors.
const WANTED_PLAYOUTS: usize = 400;
const MIN_PLAYOUTS: usize = 7;
const MAX_PLAYOUTS: usize = 1500;
const MIN_ANCHORS: usize = 8;
/// An anchor follows at most this much news. See [`news`].
const MIN_NEWS_PER_ANCHOR: f64 = 3.0;
const MAX_NEWS_OF_A_SHOT: f64 = 40.0;
/// With this few craft cells left to hit, each likely shot has anchors of its own.
const ENDGAME_CELLS: usize = 4;
/// Each side is treated as if it had started with this many good shots. Otherwise its first few
/// shots would count for too much.
const GOOD_SHOTS_ASSUMED: f64 = 10.0;

/// The times at which the crafts afloat sink. Time is counted in turns under `streak`, and in shots
/// otherwise.
pub(super) type Sinkings = Vec<u32>;

#[derive(Default)]
pub(super) struct Forecast {
    /// The playouts of each anchor. All have the same number.
    pub anchors: Vec<Vec<Sinkings>>,
    /// For each number of shots fired, the latest anchor, and how many playouts come from the next instead.
    pub blends: Vec<(usize, usize)>,
}

impl Forecast {
    /// `shots` are one side's shots at `layout`. It returns `None` if `go_on` returns false, which it calls
    /// after each shot at an unseen cell.
    pub fn new(layout: &Layout, shots: &[Graded], go_on: &dyn Fn() -> bool) -> Option<Self> {
        let mut board = Board::new(layout.clone());
        let rules = layout.rules();
        let work = if is_small(layout) { WORK_ON_SMALL_BOARD } else { WORK_ON_LARGE_BOARD };
        let affordable = work / playout::work(board.view());
        let news = news(layout, shots);
        let anchors = anchors(&news, (affordable / WANTED_PLAYOUTS).max(MIN_ANCHORS));
        let count = (affordable / anchors.len()).clamp(MIN_PLAYOUTS, MAX_PLAYOUTS);

        let mut forecast = Self { anchors: Vec::new(), blends: blends(&news, &anchors, count) };
        let mut cost = 0.0;
        for fired in 0..=shots.len() {
            if anchors.get(forecast.anchors.len()) == Some(&fired) {
                let playouts = playout::against_likely_layouts(board.view(), layout, count);
                forecast.anchors.push(sinkings(
                    &playouts,
                    waste_chance(cost, fired),
                    rules.turns(),
                ));
            }
            if let Some(graded) = shots.get(fired) {
                cost += graded.cost;
                if board.view().mark(graded.shot.coord()) == Some(Mark::Unseen) {
                    board.fire(graded.shot.coord());
                    go_on().then_some(())?;
                }
            }
        }
        Some(forecast)
    }

    pub fn playout_count(&self) -> usize {
        self.anchors.first().map_or(0, Vec::len)
    }

    /// Playout number `at` of the forecast after `fired` shots.
    pub fn playout(&self, fired: usize, at: usize) -> &[u32] {
        let (anchor, from_next) = self.blends[fired];
        &self.anchors[anchor + usize::from(at < from_next)][at]
    }
}

/// Whether a review of this board should take under a second, as those of the rule sets do.
pub(super) fn is_small(layout: &Layout) -> bool {
    layout.rules().grid().cell_count() <= 100
}

/// How much each shot changed the forecast, roughly. An answer is bigger news the less likely it was.
fn news(layout: &Layout, shots: &[Graded]) -> Vec<f64> {
    let mut intact: usize = layout.crafts().iter().map(|craft| craft.kind().cell_count()).sum();
    let news_of = |graded: &Graded| {
        let result = graded.shot.result();
        let is_decisive = intact <= ENDGAME_CELLS && (result.is_damage() || graded.chance > 0.1);
        intact -= usize::from(result.is_damage());
        let surprise = match result {
            _ if is_decisive => f64::INFINITY,
            _ if graded.waste.is_some() => 0.0,
            ShotResult::Sunk(_) => MIN_NEWS_PER_ANCHOR + graded.chance.recip(),
            _ if result.is_damage() => graded.chance.recip(),
            // An expected miss tells little, so a quiet search has few anchors and little noise.
            _ => (1.0 - graded.chance).recip() - 0.6,
        };
        if is_decisive { surprise } else { surprise.min(MAX_NEWS_OF_A_SHOT) }
    };
    shots.iter().map(news_of).collect()
}

/// Returns the numbers of shots after which there is an anchor. There are roughly up to `wanted`.
fn anchors(news: &[f64], wanted: usize) -> Vec<usize> {
    let total: f64 = news.iter().filter(|news| news.is_finite()).sum();
    let step = (total / wanted as f64).max(MIN_NEWS_PER_ANCHOR);
    let mut anchors = vec![0];
    let mut since_anchor = 0.0;
    for (fired, &own) in news.iter().enumerate() {
        if own >= step && anchors.last() != Some(&fired) {
            anchors.push(fired);
        }
        since_anchor += own;
        if since_anchor >= step || fired + 1 == news.len() {
            anchors.push(fired + 1);
            since_anchor = 0.0;
        }
    }
    anchors
}

/// Shares out the change between two anchors among the shots between them, by their news.
fn blends(news: &[f64], anchors: &[usize], playouts: usize) -> Vec<(usize, usize)> {
    let mut blends = Vec::new();
    for (anchor, &[from, to]) in anchors.array_windows().enumerate() {
        let total: f64 = news[from..to].iter().sum();
        let mut so_far = 0.0;
        for own in &news[from..to] {
            let share = so_far / total.max(f64::MIN_POSITIVE);
            blends.push((anchor, (share * playouts as f64).round() as usize));
            so_far += own;
        }
    }
    blends.push((anchors.len() - 1, 0));
    blends
}

/// `cost` is the total cost of the `fired` shots that the side has taken so far.
fn waste_chance(cost: f64, fired: usize) -> f64 {
    // A poor shot still has some use, so the cost is raised to the power 1.25. With that power
    // the forecast matches the number of shots that `hunt` really needs.
    let mean_cost = cost / (fired as f64 + GOOD_SHOTS_ASSUMED);
    (mean_cost * mean_cost.sqrt().sqrt()).min(0.99)
}

pub(super) fn sinkings(playouts: &[Playout], waste_chance: f64, turns: Turns) -> Vec<Sinkings> {
    let mut generator = generator(&[]);
    let sinkings = |playout: &Playout| {
        let mut sinkings = Vec::new();
        let mut now = 1;
        for answer in playout {
            while waste_chance > 0.0 && generator.random_bool(waste_chance) {
                now += 1;
            }
            sinkings.extend(matches!(answer, ShotResult::Sunk(_)).then_some(now));
            now += u32::from(turns != Turns::Streak || !answer.is_damage());
        }
        sinkings
    };
    playouts.iter().map(sinkings).collect()
}
