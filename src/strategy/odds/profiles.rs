//! The graph of the ways to sweep a board, one cell at a time.
//!
//! At each cell a sweep either starts a craft or moves on. What it may do later depends on just two
//! things: the cells ahead that are already blocked, which are called its *profile*, and the crafts
//! that are left. The `russian` board has over 10¹⁵ layouts, but under 100,000 profiles.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::constraints::Constraints;
use crate::strategy::geometry::{CellIndex, IndexedPlacement};

/// A set of cells. Bit 0 is the cell that the sweep has reached, and bit 1 is the next.
type Window = u64;
/// A set of fleets. A *fleet* here is the crafts that are left to place. It is written as a number
/// with one digit for each group.
type Fleets = u128;
pub(super) const MAX_FLEETS: usize = Fleets::BITS as usize;

/// The work of finding one profile, compared with that of counting one fleet at one profile.
const PROFILE_WORK: usize = 40;

/// A placement, seen from its first cell.
#[derive(Clone, Copy)]
struct Start {
    cells: Window,
    /// The cells that it rules out for the crafts after it.
    blocks: Window,
    /// Its index in [`Graph::placements`].
    label: u16,
    group: u8,
}

/// One cell of the sweep.
#[derive(Clone, Default)]
struct Step {
    starts: Vec<Start>,
    is_hit: bool,
    /// The cells that still matter here, because they are hits or a later craft could use them.
    relevant: Window,
}

/// The digit of one group in the number of a fleet.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    /// Placing one of the group's crafts takes this off the number.
    pub stride: usize,
    /// The fleets that have a craft of the group.
    pub has_one: Fleets,
}

/// One profile at one cell.
#[derive(Default)]
pub(super) struct Profile {
    /// The fleets with which a sweep can get here and then finish.
    pub fleets: Fleets,
    edges: Range<u32>,
    /// The profile that follows if no craft starts here.
    pub skipped: Option<u32>,
}

/// Starting a craft leads from one profile to another.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    /// The index of the craft's placement in [`Graph::placements`].
    pub label: u16,
    pub group: u8,
}

/// The profile after the last cell.
pub(super) const END: u32 = 0;

pub(super) struct Graph {
    /// Each group's placements, one group after another.
    pub placements: Vec<IndexedPlacement>,
    pub digits: Vec<Digit>,
    pub whole_fleet: usize,
    pub profiles: Vec<Profile>,
    edges: Vec<Edge>,
    /// The profiles that some layout passes, but for [`END`]. Every edge leads to a later one.
    pub order: Vec<u32>,
    /// The profile at which every sweep starts.
    pub first: u32,
}

/// A graph while its profiles are being found.
struct Builder {
    graph: Graph,
    steps: Vec<Step>,
    /// For each cell, the profile for each set of blocked cells.
    known: Vec<FxHashMap<Window, u32>>,
    /// For each cell, the same in the order in which they were found.
    waiting: Vec<Vec<(Window, u32)>>,
}

impl Graph {
    /// Returns `None` if counting on the graph would take more than `max_work`. A unit of work is one
    /// fleet at one profile.
    pub fn new(constraints: &Constraints, max_work: usize) -> Option<Self> {
        let (digits, whole_fleet) = digits(constraints)?;
        u16::try_from(constraints.placement_count()).ok()?;
        let placements: Vec<_> =
            constraints.groups.iter().flat_map(|group| &group.placements).copied().collect();
        let steps = steps(constraints, &placements)?;
        let mut builder = Builder {
            graph: Self {
                placements,
                digits,
                whole_fleet,
                profiles: vec![Profile::default()],
                edges: Vec::new(),
                order: Vec::new(),
                first: END,
            },
            known: vec![FxHashMap::default(); steps.len()],
            waiting: vec![Vec::new(); steps.len()],
            steps,
        };
        builder.graph.first = builder.reach(0, 0, 1 << whole_fleet).unwrap_or(END);
        builder.find_profiles(max_work / (whole_fleet + PROFILE_WORK))?;
        builder.graph.drop_dead_ends();
        Some(builder.graph)
    }

    #[inline]
    pub fn edges_of(&self, profile: &Profile) -> &[Edge] {
        &self.edges[profile.edges.start as usize..profile.edges.end as usize]
    }

    /// Keeps only the fleets that can be placed in full, and the profiles that have one.
    fn drop_dead_ends(&mut self) {
        self.profiles[END as usize].fleets &= 1;
        for &number in self.order.iter().rev() {
            let profile = &self.profiles[number as usize];
            let mut finishing = profile.skipped.map_or(0, |to| self.profiles[to as usize].fleets);
            for edge in self.edges_of(profile) {
                let Digit { stride, has_one } = self.digits[usize::from(edge.group)];
                finishing |= self.profiles[edge.to as usize].fleets << stride & has_one;
            }
            self.profiles[number as usize].fleets &= finishing;
        }
        self.order.retain(|&number| self.profiles[number as usize].fleets != 0);
    }
}

/// Returns each group's digit, and the number of the whole fleet. The large crafts come first and get the
/// high digits. A profile often shows that they are placed, and then its fleets lie close together.
fn digits(constraints: &Constraints) -> Option<(Vec<Digit>, usize)> {
    let mut digits = Vec::new();
    let mut stride = 1;
    for group in constraints.groups.iter().rev() {
        let base = group.crafts + 1;
        let has_one = (0..MAX_FLEETS).filter(|fleet| !(fleet / stride).is_multiple_of(base));
        digits.push(Digit { stride, has_one: has_one.map(|fleet| 1 << fleet).sum() });
        stride = Some(stride * base).filter(|&count| count <= MAX_FLEETS)?;
    }
    digits.reverse();
    Some((digits, stride - 1))
}

/// Lists the cells that some craft may cover. Returns `None` if a craft does not fit in a [`Window`].
fn steps(constraints: &Constraints, placements: &[IndexedPlacement]) -> Option<Vec<Step>> {
    let Constraints { geometry, touching, .. } = *constraints;
    let mut is_used = geometry.per_cell(false);
    placements.iter().flat_map(|own| own.cells()).for_each(|cell| is_used[cell] = true);
    let mut cells: Vec<CellIndex> =
        geometry.cells.iter().copied().filter(|&cell| is_used[cell]).collect();
    // Short lines make few profiles, so a wide board is swept column by column.
    if geometry.grid.columns() > geometry.grid.rows() {
        cells.sort_by_key(|&cell| (cell - geometry.area.start) % geometry.row_stride);
    }
    let mut numbers = geometry.per_cell(None);
    cells.iter().zip(0_u32..).for_each(|(&cell, number)| numbers[cell] = Some(number));

    let mut steps = vec![Step::default(); cells.len()];
    let groups = constraints.groups.iter().zip(0..);
    let groups = groups.flat_map(|(group, at)| std::iter::repeat_n(at, group.placements.len()));
    for ((&placement, group), label) in placements.iter().zip(groups).zip(0..) {
        let first = placement.cells().filter_map(|cell| numbers[cell]).min()?;
        let window = |cells: &mut dyn Iterator<Item = CellIndex>| {
            let mut ahead = cells.filter_map(|cell| numbers[cell]?.checked_sub(first));
            ahead.try_fold(0, |window, at| Some(window | Window::checked_shl(1, at)?))
        };
        let cells = window(&mut placement.cells())?;
        let around = if touching { 0 } else { window(&mut placement.neighbours())? };
        steps[first as usize].starts.push(Start { cells, blocks: cells | around, label, group });
    }
    let mut relevant = 0;
    for (step, cell) in steps.iter_mut().zip(&cells).rev() {
        step.is_hit = constraints.open_hits.contains(cell);
        let own =
            step.starts.iter().fold(Window::from(step.is_hit), |all, start| all | start.cells);
        relevant = relevant << 1 | own;
        step.relevant = relevant;
    }
    Some(steps)
}

impl Builder {
    /// Moves on from cell `at` to the next one where a craft can start, and adds `fleets` to the
    /// profile there. Returns `None` if that passes a hit which no craft covers.
    #[inline]
    fn reach(&mut self, mut at: usize, mut blocked: Window, fleets: Fleets) -> Option<u32> {
        let profile = loop {
            let Some(step) = self.steps.get(at) else { break END };
            if blocked & 1 == 0 {
                if step.starts.iter().any(|start| start.cells & blocked == 0) {
                    break self.profile(at, blocked & step.relevant);
                } else if step.is_hit {
                    return None;
                }
            }
            let past = (blocked | 1).trailing_ones();
            at += past as usize;
            blocked = blocked.unbounded_shr(past);
        };
        self.graph.profiles[profile as usize].fleets |= fleets;
        Some(profile)
    }

    #[inline]
    fn profile(&mut self, at: usize, blocked: Window) -> u32 {
        *self.known[at].entry(blocked).or_insert_with(|| {
            let number = self.graph.profiles.len() as u32;
            self.graph.profiles.push(Profile::default());
            self.waiting[at].push((blocked, number));
            number
        })
    }

    /// Returns `None` as soon as it looks as if there will be more than `max_profiles`.
    fn find_profiles(&mut self, max_profiles: usize) -> Option<()> {
        for at in 0..self.steps.len() {
            let still_to_come = self.waiting[at].len() * (self.steps.len() - at) / 4;
            (self.graph.profiles.len() + still_to_come <= max_profiles).then_some(())?;
            self.known[at] = FxHashMap::default();
            let Step { starts, is_hit, .. } = std::mem::take(&mut self.steps[at]);
            for (blocked, number) in std::mem::take(&mut self.waiting[at]) {
                let fleets = self.graph.profiles[number as usize].fleets;
                let first_edge = self.graph.edges.len() as u32;
                for &Start { cells, blocks, label, group } in &starts {
                    let Digit { stride, has_one } = self.graph.digits[usize::from(group)];
                    if cells & blocked == 0 && fleets & has_one != 0 {
                        let left = (fleets & has_one) >> stride;
                        let to = self.reach(at + 1, (blocked | blocks) >> 1, left);
                        self.graph.edges.extend(to.map(|to| Edge { to, label, group }));
                    }
                }
                let skipped = if is_hit { None } else { self.reach(at + 1, blocked >> 1, fleets) };
                let edges = first_edge..self.graph.edges.len() as u32;
                self.graph.profiles[number as usize] = Profile { fleets, edges, skipped };
                self.graph.order.push(number);
            }
        }
        Some(())
    }
}
