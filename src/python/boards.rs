//! Boards to clear, for the Gymnasium environments.

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use rand::RngExt;

use super::{
    game::Game,
    observation::{self, Array, CALLED, PLANES, UNKNOWN},
    options::{RuleSet, index, level, refused},
};
use crate::{
    model::{Board, Coord, Layout, Rules, Turns, text::labelled_board},
    player::Level,
    strategy::{Generator, Layouts, generator},
};

/// By default a game is cut short after this many actions for each cell, so that it ends even if the mask is ignored.
const MAX_ACTIONS_PER_CELL: usize = 2;

/// One game.
#[derive(Clone)]
struct Episode {
    board: Board,
    planes: Vec<i8>,
    /// The cells of a salvo that is not complete yet.
    called: Vec<Coord>,
    actions_left: usize,
}

/// The reward, whether the board is cleared, and whether the game was cut short.
type Outcome = (f32, bool, bool);
type Vector<'py, T> = Bound<'py, PyArray1<T>>;

impl Episode {
    fn new(layout: Layout, actions_left: usize) -> Self {
        let planes = vec![UNKNOWN; PLANES * layout.rules().grid().cell_count()];
        Self { board: Board::new(layout), planes, called: Vec::new(), actions_left }
    }

    fn is_cut_short(&self) -> bool {
        !self.board.is_cleared() && self.actions_left == 0
    }

    fn has_ended(&self) -> bool {
        self.board.is_cleared() || self.is_cut_short()
    }

    #[inline]
    fn step(&mut self, index: usize) -> Outcome {
        let rules = self.board.view().rules();
        self.actions_left -= 1;
        self.called.push(rules.grid().coord(index));
        if self.planes[index] == UNKNOWN {
            self.planes[index] = CALLED;
        }
        let is_calling = rules.turns() == Turns::Salvo
            && self.called.len() < rules.fleet().len()
            && observation::mask(&self.planes).any(|is_open| is_open == 1);
        let mut reward = 0.0;
        if !is_calling {
            for cell in self.called.drain(..) {
                // The game ends at the shot that sinks the last craft.
                if let Some(shot) =
                    (!self.board.is_cleared()).then(|| self.board.fire(cell)).flatten()
                {
                    observation::add(&mut self.planes, self.board.view(), shot);
                    reward -= 1.0;
                }
            }
        }
        (reward, self.board.is_cleared(), self.is_cut_short())
    }
}

/// Draws the layouts of one game after another.
#[derive(Clone)]
struct Dealer {
    rules: Rules,
    layouts: Layouts,
    hider: Option<Level>,
    max_actions: usize,
}

impl Dealer {
    fn deal(&mut self, generator: &mut Generator) -> PyResult<Episode> {
        let seed = generator.random();
        let Some(level) = self.hider else {
            return Ok(Episode::new(self.layouts.draw(seed), self.max_actions));
        };
        let mut layout = Layout::new(self.rules);
        level.create("", seed).put_crafts(&mut layout).map_err(refused)?;
        Ok(Episode::new(layout, self.max_actions))
    }
}

/// Any number of boards. Each has random numbers of its own.
#[pyclass(module = "battleship._core")]
#[derive(Clone)]
pub(super) struct Boards {
    dealer: Dealer,
    episodes: Vec<(Episode, Generator)>,
    /// It chooses the random actions.
    chooser: Generator,
}

impl Boards {
    fn cell_count(&self) -> usize {
        self.dealer.rules.grid().cell_count()
    }

    fn episode(&self, at: usize) -> PyResult<&Episode> {
        self.episodes.get(at).map(|own| &own.0).ok_or_else(|| refused("call `reset` first"))
    }
}

#[pymethods]
impl Boards {
    #[new]
    fn new(rules: &RuleSet, hider: Option<&str>, max_actions: Option<i64>) -> PyResult<Self> {
        let max_actions = match max_actions {
            None => MAX_ACTIONS_PER_CELL * rules.0.grid().cell_count(),
            Some(count @ 1..) => count as usize,
            Some(count) => Err(refused(format!("max_episode_steps is at least 1, not {count}")))?,
        };
        let layouts = Layouts::new(rules.0).map_err(refused)?;
        let dealer =
            Dealer { rules: rules.0, layouts, hider: hider.map(level).transpose()?, max_actions };
        Ok(Self { dealer, episodes: Vec::new(), chooser: generator(&[]) })
    }

    /// Starts a game for each seed.
    fn reset(&mut self, py: Python<'_>, seeds: Vec<i64>) -> PyResult<()> {
        self.chooser = generator(&[&seeds[..], &[0]].concat());
        let start = |&seed: &i64| {
            let mut generator = generator(&[seed]);
            Ok((self.dealer.deal(&mut generator)?, generator))
        };
        self.episodes = py.detach(|| seeds.iter().map(start).collect::<PyResult<_>>())?;
        Ok(())
    }

    /// Starts another game on one board. With no `seed`, its random numbers go on.
    fn reset_one(&mut self, at: usize, seed: Option<i64>) -> PyResult<()> {
        self.episode(at)?;
        let (episode, own) = &mut self.episodes[at];
        if let Some(seed) = seed {
            *own = generator(&[seed]);
        }
        *episode = self.dealer.deal(own)?;
        Ok(())
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    /// The observation and the mask of the first board.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py>, Vector<'py, i8>)> {
        let planes = &self.episode(0)?.planes;
        let mask = PyArray1::from_iter(py, observation::mask(planes));
        Ok((observation::array(py, planes.clone(), &[PLANES], &self.dealer.rules)?, mask))
    }

    /// Fires at the first board.
    fn step(&mut self, action: i64) -> PyResult<Outcome> {
        let index = index(action, self.cell_count())?;
        match self.episode(0)?.has_ended() {
            true => Err(refused("the game has ended; call `reset`")),
            false => Ok(self.episodes[0].0.step(index)),
        }
    }

    /// The observations and the masks of all the boards.
    fn observe_all<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Array<'py>, Bound<'py, PyArray2<i8>>)> {
        let (count, cells) = (self.episodes.len(), self.cell_count());
        let (planes, masks) = py.detach(|| {
            let mut planes = Vec::with_capacity(count * PLANES * cells);
            let mut masks = Vec::with_capacity(count * cells);
            for (episode, _) in &self.episodes {
                planes.extend_from_slice(&episode.planes);
                masks.extend(observation::mask(&episode.planes));
            }
            (planes, masks)
        });
        let planes = observation::array(py, planes, &[count, PLANES], &self.dealer.rules)?;
        Ok((planes, PyArray1::from_vec(py, masks).reshape([count, cells])?))
    }

    /// Fires at each board. One whose game has ended starts a new one instead. A refusal changes nothing.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<(Vector<'py, f32>, Vector<'py, bool>, Vector<'py, bool>)> {
        self.episode(0)?;
        let cells = self.cell_count();
        let indices = actions
            .as_array()
            .iter()
            .map(|&action| index(action, cells))
            .collect::<PyResult<Vec<_>>>()?;
        if indices.len() != self.episodes.len() {
            return Err(refused(format!(
                "give {} actions, not {}",
                self.episodes.len(),
                indices.len()
            )));
        }
        let step = |((episode, generator), index): (&mut (Episode, Generator), usize)| {
            if episode.has_ended() {
                *episode = self.dealer.deal(generator)?;
                return Ok((0.0, false, false));
            }
            Ok(episode.step(index))
        };
        let steps = self.episodes.iter_mut().zip(indices).map(step);
        let (rewards, cleared, cut_short) =
            py.detach(|| steps.collect::<PyResult<(Vec<_>, Vec<_>, Vec<_>)>>())?;
        Ok((
            PyArray1::from_vec(py, rewards),
            PyArray1::from_vec(py, cleared),
            PyArray1::from_vec(py, cut_short),
        ))
    }

    /// For each board, a random action among those that its mask allows.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Vector<'py, i64>> {
        self.episode(0)?;
        let cells = self.cell_count();
        let choose = |(episode, _): &(Episode, Generator)| {
            let draws = std::iter::repeat_with(|| self.chooser.random_range(0..cells));
            { draws }
                .find(|&index| episode.planes[index] == UNKNOWN || episode.has_ended())
                .unwrap_or(0) as i64
        };
        let actions = self.episodes.iter().map(choose);
        Ok(PyArray1::from_vec(py, py.detach(|| actions.collect())))
    }

    fn text(&self, at: usize) -> PyResult<String> {
        let view = self.episode(at)?.board.view();
        Ok(labelled_board(view.rules().grid(), view.marks()))
    }

    /// The first board's game so far, as a match.
    fn game(&mut self) -> PyResult<Game> {
        let own_layout = self.dealer.layouts.draw(0);
        Game::against_passive_hider(own_layout, &self.episode(0)?.board)
    }
}
