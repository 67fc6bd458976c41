//! How many shots a player needs to clear a board.

use std::{ops::Range, time::Instant};

use super::{Arena, Entrant, SimResults, sample::Series, series, work_queue::WorkQueue};
use crate::{
    bots::{BotOptions, Referee, Stakes},
    model::{Board, FleetError, Forfeit, ForfeitReason, Layout, Rules},
    player::{Caller, News, Player, PlayerError, Reply, Turn},
    strategy::{Layouts, NoLayout, derive_seed},
};

/// Measures how many shots entrants need to clear a board. They all face the same uniform layouts.
///
/// ```
/// use battleship::{Rules, arena::{Arena, Entrant, Sim}};
///
/// let entrants = [Entrant::from_spec(&"hunt".parse()?)?, Entrant::from_spec(&"density".parse()?)?];
/// let results = Sim::new(Rules::classic())?.with_games(200).run(&Arena::new(1), &entrants)?;
/// assert!(results[1].mean() < results[0].mean());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sim {
    rules: Rules,
    layouts: Layouts,
    games: u64,
    series_length: Option<u64>,
    hider: Option<Entrant>,
    bots: BotOptions,
}

impl Sim {
    /// A simulation of 1,000 games. It fails if the fleet does not fit.
    pub fn new(rules: Rules) -> Result<Self, NoLayout> {
        let rules = rules.with_fleet_required();
        let layouts = Layouts::new(rules)?;
        Ok(Self {
            rules,
            layouts,
            games: 1000,
            series_length: None,
            hider: None,
            bots: BotOptions::default(),
        })
    }

    /// This simulation with that many boards for each entrant.
    #[must_use]
    pub fn with_games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// This simulation with that many games in a series, or 1 for 0. New players are created for
    /// each series, and play it in order. The default is a tenth of the games, and at most 100.
    #[must_use]
    pub fn with_series(self, games: u64) -> Self {
        Self { series_length: Some(games.max(1)), ..self }
    }

    /// This simulation with a player who places each fleet and hears the shots at it. It is never
    /// asked to shoot, and one that gives no fleet stops the run with an error.
    ///
    /// ```
    /// use battleship::{Rules, arena::{Arena, Entrant, Sim}};
    ///
    /// let density = [Entrant::from_spec(&"density".parse()?)?];
    /// let uniform = Sim::new(Rules::classic())?.with_games(200);
    /// let hidden = uniform.clone().with_hider(Entrant::from_spec(&"expert".parse()?)?);
    /// let mean = |sim: Sim| sim.run(&Arena::new(1), &density).map(|results| results[0].mean());
    /// assert!(mean(hidden)? > mean(uniform)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_hider(self, hider: Entrant) -> Self {
        Self { hider: Some(hider), ..self }
    }

    /// This simulation with its bots run by `bots`.
    #[must_use]
    pub fn with_bots(self, bots: BotOptions) -> Self {
        Self { bots, ..self }
    }

    /// False with a hider; otherwise see [`Layouts::is_uniform`].
    pub fn is_uniform(&self) -> bool {
        self.hider.is_none() && self.layouts.is_uniform()
    }

    /// The results of each entrant, in their order.
    pub fn run(&self, arena: &Arena, entrants: &[Entrant]) -> Result<Vec<SimResults>, PlayerError> {
        let shooting_bots = entrants.iter().filter(|entrant| entrant.is_bot()).count();
        // Each shooter meets a hider of its own.
        let hiding_bots = self.hider.iter().filter(|hider| hider.is_bot()).count() * entrants.len();
        let is_contested = shooting_bots > 0 && hiding_bots > 0;
        let stakes = Stakes { files: Vec::new(), seed: Some(arena.seed()), is_contested };
        let mut sim = self.clone();
        let mut entrants = entrants.to_vec();
        let everyone = entrants.iter_mut().chain(&mut sim.hider);
        let referee =
            Referee::new(&self.bots, everyone.filter_map(Entrant::maker_mut).collect(), &stakes)?;
        referee.warning.iter().for_each(|warning| arena.observer.note(warning));
        referee.begin()?;

        let bots = shooting_bots + hiding_bots;
        let arena = &arena.clone().fitted_to(bots);
        let games = self.games.saturating_mul(entrants.len() as u64);
        let results = arena.observe(games, bots > 0, || sim.play(arena, &entrants))?;
        referee.finish()?;
        Ok(results)
    }

    fn play(&self, arena: &Arena, entrants: &[Entrant]) -> Result<Vec<SimResults>, PlayerError> {
        let start = Instant::now();
        let empty = vec![SimResults::default(); entrants.len()];
        let length = self.series_length.unwrap_or(series::default_length(self.games));
        let parts = arena.share(self.games.div_ceil(length), |queue| {
            let layouts = self.layouts.clone();
            let results = empty.clone();
            let mut worker = Worker { sim: self, arena, queue, layouts, results };
            while let Some(series) = worker.queue.next() {
                let games = series::games_of(series, length, self.games);
                worker.compare(entrants, games)?;
            }
            Ok::<_, PlayerError>(worker.results)
        })?;
        let mut all = empty;
        for part in parts {
            all.iter_mut().zip(part).for_each(|(all, part)| all.merge(part));
        }
        // The entrants took turns on every thread, so each gets its share of the time that passed.
        let busy: f64 = all.iter().map(|result| result.seconds).sum();
        let scale = start.elapsed().as_secs_f64() / busy.max(1e-9);
        all.iter_mut().for_each(|result| result.seconds *= scale);
        Ok(all)
    }
}

/// One thread's part of a simulation.
struct Worker<'a> {
    sim: &'a Sim,
    arena: &'a Arena,
    queue: WorkQueue<'a>,
    layouts: Layouts,
    results: Vec<SimResults>,
}

/// One entrant in one series.
struct Shooter<'a> {
    place: usize,
    entrant: &'a Entrant,
    player: Box<dyn Player>,
    hider: Option<Box<dyn Player>>,
    /// For each game, the shots that it took unless it was forfeited.
    shots: Vec<Option<u32>>,
    /// A checksum of its games so far, if it or its hider learns.
    checksum: Option<i64>,
}

impl Worker<'_> {
    /// The entrants take turns at each game, so that even an interrupted series compares them.
    fn compare(&mut self, entrants: &[Entrant], games: Range<u64>) -> Result<(), PlayerError> {
        let mut shooters = Vec::new();
        for (place, entrant) in entrants.iter().enumerate() {
            let player = entrant.create()?;
            let hider = self.sim.hider.as_ref().map(Entrant::create).transpose()?;
            let learns = player.learns() || hider.as_ref().is_some_and(|hider| hider.learns());
            let checksum = learns.then_some(0);
            shooters.push(Shooter { place, entrant, player, hider, shots: Vec::new(), checksum });
        }
        let opponents = self.arena.seeds.opponents(games.start);
        'series: for game in games.clone() {
            for shooter in &mut shooters {
                if self.queue.is_over() {
                    break 'series;
                }
                let start = Instant::now();
                let number = game - games.start + 1;
                let meetings = opponents.map(|opponent| News::Meeting { number, opponent });
                self.play(shooter, game, meetings)?;
                self.results[shooter.place].seconds += start.elapsed().as_secs_f64();
            }
        }
        for (shooter, result) in shooters.iter().zip(&mut self.results) {
            let first = &shooters[0];
            let shots = shooter.shots.iter().flatten().map(|&shots| i64::from(shots));
            result.sample.add(Series::of(shots, shooter.checksum));
            let pairs = shooter.shots.iter().zip(&first.shots).filter(|_| shooter.place > 0);
            let gaps = pairs.filter_map(|(&own, &first)| Some(i64::from(own?) - i64::from(first?)));
            let checksums = [shooter.checksum, first.checksum];
            let both = checksums.into_iter().flatten().reduce(|a, b| derive_seed(&[a, b]));
            result.difference.add(Series::of(gaps, both));
        }
        Ok(())
    }

    /// `meetings` holds the first news for the shooter and for the hider.
    fn play(
        &mut self,
        shooter: &mut Shooter<'_>,
        game: u64,
        meetings: [News; 2],
    ) -> Result<(), PlayerError> {
        let (sim, arena) = (self.sim, self.arena);
        let Shooter { place, entrant, player, hider, shots, checksum } = shooter;
        let layout = match sim.hider.as_ref().zip(hider.as_deref_mut()) {
            Some((entrant, hider)) => hider
                .new_game(arena.seeds.hider(game, entrant))
                .and_then(|()| hide(hider, sim.rules, meetings[1])),
            None => Ok(self.layouts.draw(arena.seeds.layout(game))),
        };
        let cleared = layout.and_then(|layout| {
            player.new_game(arena.seeds.player(game, *place, entrant))?;
            player.hear(meetings[0]);
            let mut board = Board::new(layout);
            let cleared =
                clear(&mut board, &mut **player, hider.as_deref_mut(), entrant.is_capped());
            *checksum = checksum.map(|earlier| add_to_checksum(earlier, &board));
            cleared
        });
        if cleared.is_err() && arena.is_stopped() {
            return Ok(());
        }
        let cleared = cleared?;
        let result = &mut self.results[*place];
        shots.push(cleared.as_ref().ok().map(|&shots| shots as u32));
        match cleared {
            Ok(shots) => result.shots.add(shots, 1),
            Err(forfeit) => {
                result.forfeits += 1;
                result.first_forfeit.get_or_insert((game, forfeit));
            }
        }
        self.queue.count_game();
        Ok(())
    }
}

fn add_to_checksum(checksum: i64, board: &Board) -> i64 {
    let (layout, view) = (board.layout(), board.view());
    let fleet = layout.crafts().iter().flat_map(|&craft| layout.indices(craft));
    let cells = fleet.chain(view.shots().iter().map(|shot| shot.index(layout.rules().grid())));
    cells.fold(checksum, |sum, cell| derive_seed(&[sum, cell as i64]))
}

fn hide(hider: &mut dyn Player, rules: Rules, meeting: News) -> Result<Layout, PlayerError> {
    hider.hear(meeting);
    let mut layout = Layout::new(rules);
    let fault = match hider.put_crafts(&mut layout)? {
        Reply::Move(()) if *layout.rules() != rules => "its layout has other rules".to_owned(),
        Reply::Move(()) => match FleetError::check(&layout) {
            Ok(()) => return Ok(layout),
            Err(error) => error.to_string(),
        },
        Reply::NoMore => "it has no more moves".to_owned(),
        Reply::Forfeit(forfeit) => forfeit.to_string(),
    };
    Err(PlayerError::other(format!("the hider placed no fleet: {fault}")))
}

/// The number of shots that `player` takes to sink everything, or why it did not.
///
/// It needs no table, since only one side moves. Nobody shoots back, so every salvo is a full one.
fn clear(
    board: &mut Board,
    player: &mut dyn Player,
    mut hider: Option<&mut (dyn Player + 'static)>,
    is_capped: bool,
) -> Result<Result<usize, Forfeit>, PlayerError> {
    let mut caller = Caller::new(is_capped);
    let salvo = Turn { landed: 0, left: board.view().fleet().len() };
    let cleared = loop {
        if board.is_cleared() {
            break Ok(board.view().shots().len());
        }
        let coord = match caller.next_shot(player, board.view(), salvo)? {
            Reply::Move(coord) => coord,
            Reply::NoMore => break Err(Forfeit::out_of_shots()),
            Reply::Forfeit(forfeit) => break Err(forfeit),
        };
        let Some(shot) = board.fire(coord) else {
            let cause = format!("{coord} is outside the board");
            break Err(Forfeit::new(ForfeitReason::IllegalMove, &cause));
        };
        player.hear(News::Result(shot));
        hider.iter_mut().for_each(|hider| hider.hear(News::Incoming(shot)));
    };
    board.layout().crafts().iter().for_each(|&craft| player.hear(News::Revealed(craft)));
    let ending = |has_won| if has_won { News::Won } else { News::Lost };
    player.hear(ending(cleared.is_ok()));
    hider.iter_mut().for_each(|hider| hider.hear(ending(cleared.is_err())));
    Ok(cleared)
}
