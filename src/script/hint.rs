//! Finds hints that depend on a whole script. It can suggest rule flags that make the script legal,
//! or notice that the script counts cells from 1.

use super::command::Command;
use crate::model::{Coord, CraftKind, FleetError, Layout, Placement, Rules, words::joined};

/// What the rules must allow for a script to be legal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Requirements {
    crafts: Vec<Placement>,
    /// For the 2D shots and for the 3D shots, the point with their largest x, y and z.
    furthest_shots: [Option<Coord>; 2],
    /// Whether a shot has a 0 or names its cell, and so does not count from 1.
    has_shot_from_0: bool,
    is_illegal_under_any_rules: bool,
    pub fleet_closed: bool,
}

impl Requirements {
    pub fn add(&mut self, command: Command, names_a_cell: bool) {
        let in_order = matches!(command, Command::Shoot(_)) == self.fleet_closed;
        self.is_illegal_under_any_rules |= !in_order && command != Command::Exit;
        match command {
            Command::Put(craft) => self.crafts.push(craft),
            Command::EndPut | Command::Exit => self.fleet_closed = true,
            Command::Shoot(coord) => {
                self.has_shot_from_0 |= names_a_cell || axes(coord).contains(&Some(0));
                let furthest = &mut self.furthest_shots[usize::from(coord.z().is_some())];
                *furthest = Some(furthest.map_or(coord, |other| furthest_of(coord, other)));
            }
        }
    }

    pub fn add_malformed(&mut self) {
        self.is_illegal_under_any_rules = true;
    }

    /// Whether the script seems to count from 1. It does if no shot has a 0, and its shots leave
    /// the board by exactly one cell.
    pub fn counts_from_1(&self, rules: &Rules) -> bool {
        let sides = [rules.width(), rules.height(), rules.width()].map(u32::from);
        let excesses = self.furthest_shots.iter().flatten().flat_map(|&shot| {
            let pairs = axes(shot).into_iter().zip(sides);
            pairs.filter_map(|(furthest, side)| furthest?.cast_unsigned().checked_sub(side))
        });
        !self.has_shot_from_0 && excesses.max() == Some(0)
    }

    /// Returns a hint such as "the whole script is legal with `--size 11 --touching`", if any flags
    /// would help.
    pub fn hint(&self, rules: Rules) -> Option<String> {
        let first = self.crafts.first().filter(|_| !self.is_illegal_under_any_rules)?;
        let kinds: Vec<_> = self.crafts.iter().map(|craft| craft.kind()).collect();
        let mut base = rules.with_dims(first.corner().dims());
        if rules.is_fleet_required() && sorted(&kinds) != sorted(rules.fleet()) {
            base = base.with_fleet(&kinds).ok()?;
        }
        let mut candidates =
            base.at_growing_sizes().chain(base.with_touching(true).at_growing_sizes());
        let legal = candidates.find(|&candidate| self.is_legal_under(candidate))?;
        let flags = flags_between(&rules, &legal);
        (!flags.is_empty()).then(|| format!("the whole script is legal with `{flags}`"))
    }

    fn is_legal_under(&self, rules: Rules) -> bool {
        let mut layout = Layout::new(rules);
        self.furthest_shots.iter().flatten().all(|&shot| rules.contains(shot))
            && self.crafts.iter().all(|&craft| layout.put(craft).is_ok())
            && FleetError::check(&layout).is_ok()
    }
}

fn axes(coord: Coord) -> [Option<i32>; 3] {
    [Some(coord.x()), Some(coord.y()), coord.z()]
}

/// A negative coordinate counts as larger than any other, because no board has it.
fn furthest_of(a: Coord, b: Coord) -> Coord {
    let larger = |a: i32, b: i32| a.cast_unsigned().max(b.cast_unsigned()).cast_signed();
    let (x, y) = (larger(a.x(), b.x()), larger(a.y(), b.y()));
    a.z().zip(b.z()).map_or(Coord::new(x, y), |(a, b)| Coord::new_3d(x, y, larger(a, b)))
}

fn sorted(kinds: &[CraftKind]) -> Vec<CraftKind> {
    let mut kinds = kinds.to_vec();
    kinds.sort_unstable();
    kinds
}

fn flags_between(from: &Rules, to: &Rules) -> String {
    let size = to.grid().size();
    let other_fleet = to.required_fleet().filter(|_| to.fleet() != from.fleet());
    let flags = [
        (size != from.grid().size()).then(|| format!("--size {size}")),
        (to.dims() != from.dims()).then(|| format!("--dims {}", to.dims().count())),
        other_fleet.map(|fleet| format!("--fleet {fleet}")),
        (to.touching() != from.touching()).then(|| "--touching".to_owned()),
    ];
    joined(flags.into_iter().flatten(), " ")
}
