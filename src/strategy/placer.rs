//! Places a whole fleet, giving every layout the same chance if it can.
//!
//! On a crowded board it picks one of the layouts that a sweep has counted. Otherwise it uses rejection
//! sampling. If neither works, it falls back on a search, which favours some layouts.

use std::{fmt, sync::Arc};

use rand::{RngExt, distr::slice::Choose};

use super::{
    Generator,
    crowded::Opening,
    generator,
    geometry::{Geometry, IndexedPlacement},
    packing::{Packing, SearchResult},
};
use crate::model::{CraftKind, Layout, Rules};

/// The limit on rejection sampling for one layout, counted roughly in cells tested.
const MAX_SAMPLING_WORK: usize = 20_000_000;
const MAX_SEARCH_WORK: usize = 10_000_000;
/// The limit for a quick search, such as one that tries another board size. Any layout found within
/// it is also found within [`MAX_SEARCH_WORK`].
const MAX_QUICK_SEARCH_WORK: usize = MAX_SEARCH_WORK / 8;

/// The error when a fleet does not fit on the board, or when the search for a layout gave up.
#[derive(Clone, Debug, thiserror::Error)]
pub struct NoLayout {
    rules: Rules,
    is_proven: bool,
}

impl NoLayout {
    /// Returns the smallest larger board size on which the whole fleet is sure to be placed.
    pub(crate) fn smallest_size_that_fits(&self) -> Option<u8> {
        let works_within = |work| {
            move |rules| Placer::new(&Layout::new(rules)).search_with_fixed_seed(work).is_ok()
        };
        self.rules.smallest_size_that_fits(
            works_within(MAX_QUICK_SEARCH_WORK),
            works_within(MAX_SEARCH_WORK),
        )
    }
}

impl fmt::Display for NoLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.rules.grid();
        match self.is_proven {
            true => write!(f, "the fleet does not fit on a {board} board; ")?,
            false => write!(f, "no layout found for the fleet on a {board} board; ")?,
        }
        match self.smallest_size_that_fits() {
            Some(size) => write!(f, "`--size {size}` works"),
            None => f.write_str("no size up to 20 works either; try a smaller fleet"),
        }
    }
}

/// Finds placements for the crafts that a layout lacks.
#[derive(Clone, Debug)]
pub(crate) struct Placer {
    rules: Rules,
    geometry: &'static Geometry,
    /// The crafts to place. The largest come first, so that a failing try fails early.
    kinds: Vec<CraftKind>,
    /// The placements of each craft. It is `None` if one of them is too large for the board.
    choices: Option<Vec<Choose<'static, IndexedPlacement>>>,
    /// For each cell, the number of the last try that covered it. A cell under a craft that was
    /// already placed holds `u32::MAX`.
    stamps: Vec<u32>,
    tries: u32,
    placements: Vec<IndexedPlacement>,
    /// It is looked up at the first draw, and only for a whole fleet.
    opening: Option<Option<Arc<Opening>>>,
}

impl Placer {
    pub fn new(layout: &Layout) -> Self {
        let rules = *layout.rules();
        let mut kinds = layout.missing();
        let geometry = Geometry::of(rules.grid());
        kinds.sort_by_key(|&kind| (std::cmp::Reverse(kind.cell_count()), kind));
        let choice = |&kind| Choose::new(&geometry.placements(kind).all).ok();
        let mut stamps = geometry.per_cell(0);
        for &craft in layout.crafts() {
            geometry
                .indexed(craft)
                .footprint(rules.touching())
                .for_each(|cell| stamps[cell] = u32::MAX);
        }
        let choices = kinds.iter().map(choice).collect();
        let opening = (!layout.crafts().is_empty()).then_some(None);
        Self { rules, geometry, kinds, choices, stamps, tries: 0, placements: Vec::new(), opening }
    }

    /// Places the crafts that `layout` lacks. If it fails, `layout` is unchanged.
    pub fn complete(layout: &mut Layout, generator: &mut Generator) -> Result<(), NoLayout> {
        Self::complete_best_of(layout, generator, 1, |_| 0.0)
    }

    /// Like [`Placer::complete`], but takes the cheapest of up to `choices` layouts.
    pub(super) fn complete_best_of(
        layout: &mut Layout,
        generator: &mut Generator,
        choices: usize,
        cost: impl Fn(&[IndexedPlacement]) -> f32,
    ) -> Result<(), NoLayout> {
        let mut placer = Self::new(layout);
        let mut work = MAX_SAMPLING_WORK;
        let draws = std::iter::from_fn(|| {
            placer.draw(generator, &mut work).then(|| placer.placements.clone())
        });
        placer.placements = match draws.take(choices).min_by(|a, b| cost(a).total_cmp(&cost(b))) {
            Some(best) => best,
            None => placer.search(generator)?,
        };
        placer.put(layout);
        Ok(())
    }

    /// Tells whether a computer can place the whole fleet of these rules.
    pub fn check(rules: Rules) -> Result<(), NoLayout> {
        Self::new(&Layout::new(rules)).search_with_fixed_seed(MAX_SEARCH_WORK).map(drop)
    }

    /// Returns up to `count` uniform layouts, the same ones on every call. It returns fewer if
    /// rejection sampling reaches its work limit.
    pub(super) fn samples(rules: Rules, count: usize) -> Vec<Vec<IndexedPlacement>> {
        let mut placer = Self::new(&Layout::new(rules));
        let mut generator = generator(&[]);
        let mut work = 4 * MAX_SAMPLING_WORK;
        let draw = || placer.draw(&mut generator, &mut work).then(|| placer.placements.clone());
        std::iter::from_fn(draw).take(count).collect()
    }

    /// Whether it can draw many uniform layouts.
    pub fn can_be_uniform(&mut self) -> bool {
        let mut generator = generator(&[]);
        let mut work = 4 * MAX_SAMPLING_WORK;
        (0..4).all(|_| self.draw(&mut generator, &mut work))
    }

    /// Draws a layout, which is exactly uniform if `uniform` is true. Pass true only if
    /// [`Placer::can_be_uniform`] returned true.
    pub fn layout(&mut self, generator: &mut Generator, uniform: bool) -> Result<Layout, NoLayout> {
        if !(uniform && self.draw(generator, &mut { usize::MAX })) {
            self.placements = self.search(generator)?;
        }
        let mut layout = Layout::new(self.rules);
        self.put(&mut layout);
        Ok(layout)
    }

    /// Puts a uniform layout in `placements`. Returns false if `work` runs out.
    fn draw(&mut self, generator: &mut Generator, work: &mut usize) -> bool {
        let opening = self.opening.get_or_insert_with(|| Opening::of(&self.rules));
        match opening.as_ref().and_then(|opening| opening.sweep.as_ref()) {
            Some(sweep) => {
                self.placements = sweep.draw(generator);
                true
            }
            None => self.draw_by_rejection(generator, work),
        }
    }

    /// Places every craft at random, and starts the whole fleet again at the first clash. Retrying
    /// only the craft that clashed would make some layouts likelier than others.
    fn draw_by_rejection(&mut self, generator: &mut Generator, work: &mut usize) -> bool {
        let touching = self.rules.touching();
        let Some(choices) = &self.choices else { return false };
        while *work > 0 {
            if self.tries == u32::MAX - 1 {
                self.stamps
                    .iter_mut()
                    .filter(|stamp| **stamp != u32::MAX)
                    .for_each(|stamp| *stamp = 0);
                self.tries = 0;
            }
            self.tries += 1;
            self.placements.clear();
            let fits = choices.iter().all(|choice| {
                let placement = *generator.sample(choice);
                self.placements.push(placement);
                *work = work.saturating_sub(8 + placement.shape.footprint(touching).len());
                placement.footprint(touching).all(|cell| {
                    let is_free = self.stamps[cell] < self.tries;
                    self.stamps[cell] = self.stamps[cell].max(self.tries);
                    is_free
                })
            });
            if fits {
                return true;
            }
        }
        false
    }

    fn search(&self, generator: &mut Generator) -> Result<Vec<IndexedPlacement>, NoLayout> {
        let mut packing = self.packing();
        if packing.solve(generator, MAX_QUICK_SEARCH_WORK) != SearchResult::Found {
            packing = self.search_with_fixed_seed(MAX_SEARCH_WORK)?;
        }
        Ok(packing.into_shuffled(generator))
    }

    /// Searches with a fixed seed, so that whether a fleet can be placed never depends on a
    /// player's seed.
    fn search_with_fixed_seed(&self, work: usize) -> Result<Packing, NoLayout> {
        let mut packing = self.packing();
        match packing.solve(&mut generator(&[]), work) {
            SearchResult::Found => Ok(packing),
            result => {
                Err(NoLayout { rules: self.rules, is_proven: result == SearchResult::Impossible })
            }
        }
    }

    fn packing(&self) -> Packing {
        let taken = self.stamps.iter().map(|&stamp| stamp == u32::MAX).collect();
        Packing::new(self.geometry, self.rules.touching(), &self.kinds, taken)
    }

    fn put(&self, layout: &mut Layout) {
        for &placement in &self.placements {
            layout
                .put(self.geometry.to_model(placement))
                .expect("footprints that don't overlap are legal");
        }
    }
}
