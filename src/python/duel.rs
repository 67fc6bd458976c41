//! A match in which agents place and shoot one action at a time, for the PettingZoo environment.

use numpy::PyArray1;
use pyo3::prelude::*;

use super::{
    game::{Game, agent},
    observation::{self, Array, kind_number},
    options::{RuleSet, index, level, refused},
};
use crate::{
    matches::Computer,
    model::{
        Action, Battle, BySide, Coord, CraftKind, Layout, Orientation, Placement, Side, View,
        Viewer, text::labelled_board,
    },
    strategy::{Placer, generator},
    table::Table,
};

/// The enemy's board has two. Then come the agent's own crafts, the shots at them, and the craft to place.
const PLANES: usize = 5;

#[pyclass(module = "battleship._core")]
#[derive(Clone)]
pub(super) struct Duel {
    table: Table,
    /// If there is one, it plays side 2.
    computer: Option<Computer>,
    drafts: BySide<Layout>,
    /// The actions for the next craft that turned out to leave no room for the rest.
    dead_ends: Vec<usize>,
    /// A whole fleet that starts as the draft does. It shows that the next craft has a place.
    completion: Option<Layout>,
    /// The cells of a salvo that is not complete yet.
    called: Vec<Coord>,
}

impl Duel {
    fn side_to_move(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.table.awaits(side))
    }

    fn next_craft(&self, side: Side) -> Option<CraftKind> {
        self.drafts[side].missing().first().copied()
    }

    fn placement(&self, kind: CraftKind, action: usize) -> Placement {
        let grid = self.table.battle().rules().grid();
        let orientation = Orientation::ALL[action / grid.cell_count()];
        Placement::from_top_left(kind, orientation, grid.coord(action % grid.cell_count()))
    }

    /// What `side` knows of the enemy's board, with any cells that it has called.
    fn view(&self, side: Side) -> View {
        let scene = self.table.scene(Viewer::Seat(side));
        let mut view = scene.boards[side.opponent()].view.clone().into_owned();
        self.called
            .iter()
            .filter(|_| self.side_to_move() == Some(side))
            .for_each(|&cell| view.call(cell));
        view
    }

    fn mask(&self, side: Side) -> Vec<i8> {
        let mut mask =
            vec![0; Orientation::ALL.len() * self.table.battle().rules().grid().cell_count()];
        match self.next_craft(side) {
            _ if self.side_to_move() != Some(side) => {}
            Some(kind) => {
                for (action, is_allowed) in mask.iter_mut().enumerate() {
                    let fits = self.drafts[side].check(self.placement(kind, action)).is_ok();
                    *is_allowed = i8::from(fits && !self.dead_ends.contains(&action));
                }
            }
            None => {
                let planes = observation::of(&self.view(side));
                mask.iter_mut().zip(observation::mask(&planes)).for_each(|(own, open)| *own = open);
            }
        }
        mask
    }

    fn place(&mut self, side: Side, kind: CraftKind, action: usize) -> PyResult<()> {
        let craft = self.placement(kind, action);
        let mut draft = self.drafts[side].clone();
        draft.put(craft).map_err(refused)?;
        let is_same = |own: &Placement| own.kind() == kind && own.cells().eq(craft.cells());
        // The search can give up on a full board, so it is spared where its answer is known.
        if !self.completion.as_ref().is_some_and(|whole| whole.crafts().iter().any(is_same)) {
            let mut whole = draft.clone();
            if Placer::complete(&mut whole, &mut generator(&[])).is_err() {
                self.dead_ends.push(action);
                return Ok(());
            }
            self.completion = Some(whole);
        }
        self.dead_ends.clear();
        self.drafts[side] = draft;
        if self.next_craft(side).is_none() {
            self.table.take_fleet(side, self.drafts[side].clone()).map_err(refused)?;
            self.completion = any_layout(&self.drafts[side]);
        }
        Ok(())
    }

    fn shoot(&mut self, side: Side, action: usize) -> PyResult<()> {
        self.called.push(self.table.battle().rules().grid().coord(action));
        if self.called.len() >= self.table.scene(Viewer::Seat(side)).shots_to_call() {
            let shots: Vec<_> = self.called.drain(..).map(Action::Shoot).collect();
            self.table.act(side, &shots).map_err(refused)?;
        }
        Ok(())
    }

    fn let_the_computer_move(&mut self) -> PyResult<()> {
        self.computer
            .iter()
            .try_for_each(|own| own.take_turn(&mut self.table, Side::Two))
            .map_err(refused)
    }
}

/// A whole fleet under the same rules as `other`.
fn any_layout(other: &Layout) -> Option<Layout> {
    let mut layout = Layout::new(*other.rules());
    Placer::complete(&mut layout, &mut generator(&[])).ok().map(|()| layout)
}

fn side(number: u8) -> PyResult<Side> {
    Side::from_number(number).ok_or_else(|| refused("a player is 1 or 2"))
}

#[pymethods]
impl Duel {
    #[new]
    fn new(rules: &RuleSet, opponent: Option<&str>, seed: i64) -> PyResult<Self> {
        let computer = opponent.map(level).transpose()?.map(|level| Computer {
            level,
            seed,
            earlier: Vec::new(),
        });
        let two = computer
            .as_ref()
            .map_or_else(|| agent("player_2"), |own| own.contestant(own.level.name()));
        let empty = Layout::new(rules.0);
        let mut duel = Self {
            table: Table::new(Battle::new(rules.0, agent("player_1"), two), [seed; 2]),
            computer,
            completion: any_layout(&empty),
            drafts: BySide([empty.clone(), empty]),
            dead_ends: Vec::new(),
            called: Vec::new(),
        };
        duel.let_the_computer_move().map(|()| duel)
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    /// The number of the player whose action is due, until the match ends.
    #[getter]
    fn to_move(&self) -> Option<u8> {
        self.side_to_move().map(Side::number)
    }

    /// Everything in it comes from that player's scene, or from its own fleet.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        player: u8,
    ) -> PyResult<(Array<'py>, Bound<'py, PyArray1<i8>>)> {
        let (side, rules) = (side(player)?, self.table.battle().rules());
        let cells = rules.grid().cell_count();
        let own = &self.drafts[side];
        let number = |kind: Option<CraftKind>| kind.map_or(0, |kind| kind_number(rules, kind));
        let mut planes = observation::of(&self.view(side));
        planes.extend(
            (0..cells).map(|index| number(own.owner(index).map(|at| own.crafts()[at].kind()))),
        );
        planes.extend(
            &observation::of(&self.table.scene(Viewer::Seat(side)).boards[side].view)[..cells],
        );
        planes.resize(PLANES * cells, number(self.next_craft(side)));
        Ok((
            observation::array(py, planes, &[PLANES], rules)?,
            PyArray1::from_vec(py, self.mask(side)),
        ))
    }

    /// A refusal changes nothing.
    fn act(&mut self, py: Python<'_>, action: i64) -> PyResult<()> {
        let side =
            self.side_to_move().ok_or_else(|| refused("the match has ended; call `reset`"))?;
        let mask = self.mask(side);
        let action = index(action, mask.len())?;
        py.detach(|| {
            match self.next_craft(side) {
                _ if mask[action] == 0 => {
                    Err(refused(format!("the mask forbids action {action}")))?
                }
                Some(kind) => self.place(side, kind, action)?,
                None => self.shoot(side, action)?,
            }
            self.let_the_computer_move()
        })
    }

    /// Both boards, as a spectator sees them.
    fn text(&self) -> String {
        let scene = self.table.scene(Viewer::Spectator);
        let board = |side: Side| {
            let view = &scene.boards[side].view;
            let name = self.table.battle().contestant(side).name();
            format!("The fleet of {name}\n{}", labelled_board(view.rules().grid(), view.marks()))
        };
        Side::BOTH.map(board).join("\n")
    }

    fn game(&self) -> Game {
        Game(self.table.battle().clone())
    }
}
