//! Python policies beside our players: in a simulation, in a match, and as a bot.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use pyo3::prelude::*;

use super::{
    game::Game,
    options::{RuleSet, level, refused},
    policy::Policy,
};
use crate::{
    arena::{Arena, Entrant, Observer, Sim},
    engine::Engine,
    player::{Level, Player, PlayerSpec},
    script::Line,
    strategy::derive_seed,
};

/// How often a long run looks for Ctrl-C.
const SIGNAL_CHECK: Duration = Duration::from_millis(50);

enum Contender {
    Computer(Level),
    Policy(Policy),
}

impl Contender {
    fn read(player: &Bound<'_, PyAny>, seed: i64) -> PyResult<Self> {
        match player.extract::<&str>() {
            Ok(name) => level(name).map(Self::Computer),
            Err(_) => Policy::new(player, seed).map(Self::Policy),
        }
    }

    fn entrant(&self) -> PyResult<Entrant> {
        match self {
            &Self::Computer(level) => {
                Entrant::from_spec(&PlayerSpec::Computer { level, seed: None }).map_err(refused)
            }
            Self::Policy(policy) => {
                let policy = policy.clone();
                Ok(Entrant::new(&policy.name.clone(), move || policy.clone()))
            }
        }
    }

    fn player(&self, seed: i64) -> Box<dyn Player> {
        match self {
            Self::Computer(level) => level.create(level.name(), seed),
            Self::Policy(policy) => Box::new(policy.clone()),
        }
    }

    fn check(&self) -> PyResult<()> {
        if let Self::Policy(policy) = self { policy.check() } else { Ok(()) }
    }
}

#[derive(Clone, Default)]
struct StopFlag(Arc<AtomicBool>);

impl Observer for StopFlag {
    fn wants_stop(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// It becomes a dictionary.
#[derive(IntoPyObject)]
pub(super) struct Measure {
    name: String,
    mean: Option<f64>,
    stderr: Option<f64>,
    difference: Option<f64>,
    difference_stderr: Option<f64>,
}

/// Does what `battleship sim` does.
#[pyfunction]
pub(super) fn compare(
    py: Python<'_>,
    players: Vec<Bound<'_, PyAny>>,
    rules: &RuleSet,
    hider: Option<&str>,
    games: u64,
    seed: i64,
) -> PyResult<Vec<Measure>> {
    let contenders =
        players.iter().map(|own| Contender::read(own, seed)).collect::<PyResult<Vec<_>>>()?;
    let entrants = contenders.iter().map(Contender::entrant).collect::<PyResult<Vec<_>>>()?;
    let hider = hider.map(|name| Contender::Computer(level(name)?).entrant()).transpose()?;
    let sim = hider
        .into_iter()
        .fold(Sim::new(rules.0).map_err(refused)?.with_games(games), Sim::with_hider);
    let stop = StopFlag::default();
    // A policy may keep state between its calls, so it plays one game at a time.
    let arena = Arena::new(seed).with_threads(1).with_observer(stop.clone());
    let results = py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            let (sim, arena, entrants) = (&sim, &arena, &entrants);
            scope.spawn(move || sender.send(sim.run(arena, entrants)));
            // Python sees signals only on its main thread.
            loop {
                match receiver.recv_timeout(SIGNAL_CHECK) {
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| stop.0.store(true, Relaxed))?,
                    results => return results.map_err(refused),
                }
            }
        })
    })?;
    contenders.iter().try_for_each(Contender::check)?;
    let results = results.map_err(refused)?;
    let measures = entrants.iter().zip(results).map(|(entrant, result)| Measure {
        name: entrant.name().to_owned(),
        mean: result.mean(),
        stderr: result.standard_error(),
        difference: result.difference(),
        difference_stderr: result.difference_error(),
    });
    Ok(measures.collect())
}

/// Plays one match, in which `one` shoots first.
#[pyfunction]
pub(super) fn play(
    one: &Bound<'_, PyAny>,
    two: &Bound<'_, PyAny>,
    rules: &RuleSet,
    seed: i64,
) -> PyResult<Game> {
    let seeds = [1, 2].map(|side| derive_seed(&[seed, side]));
    let (one, two) = (Contender::read(one, seeds[0])?, Contender::read(two, seeds[1])?);
    let mut game = crate::game::Game::new(rules.0, one.player(seeds[0]), two.player(seeds[1]));
    loop {
        let goes_on = game.play_next();
        one.check().and(two.check())?;
        if !goes_on.map_err(refused)? {
            return Ok(Game(game.battle().clone()));
        }
    }
}

/// A policy that speaks the bot protocol.
#[pyclass(frozen, module = "battleship._core")]
pub(super) struct Bot {
    engine: Mutex<Engine>,
    policy: Policy,
}

#[pymethods]
impl Bot {
    #[new]
    fn new(function: &Bound<'_, PyAny>) -> PyResult<Self> {
        let policy = Policy::new(function, 0)?;
        Ok(Self { engine: Engine::of(Box::new(policy.clone()), None, false).into(), policy })
    }

    /// Returns the lines to answer with, any error, and whether the referee has said `quit`.
    fn read(
        &self,
        py: Python<'_>,
        number: usize,
        line: String,
    ) -> PyResult<(Vec<String>, Option<String>, bool)> {
        let read = || {
            self.engine
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .read(&Line::new(number, line))
        };
        let response = py.detach(read);
        self.policy.check()?;
        Ok((response.answer, response.error, response.is_last))
    }
}
