//! Finds hints that depend on a whole script. It can suggest rule flags that make the script legal,
//! or notice that the script counts cells from 1.

use super::command::Command;
use crate::model::{Coord, CraftKind, FleetError, Layout, Placement, Rules, words::joined};

/// What the rules must allow for a script to be legal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Requirements {
    crafts: Vec<Placement>,
    /// The shot with the largest coordinate among the 2D shots, and among the 3D shots.
    furthest_shots: [Option<Coord>; 2],
    has_shot_at_0: bool,
    is_illegal_under_any_rules: bool,
    pub fleet_closed: bool,
}

impl Requirements {
    pub fn add(&mut self, command: Command) {
        let in_order = matches!(command, Command::Shoot(_)) == self.fleet_closed;
        self.is_illegal_under_any_rules |= !in_order && command != Command::Exit;
        match command {
            Command::Put(craft) => self.crafts.push(craft),
            Command::EndPut | Command::Exit => self.fleet_closed = true,
            Command::Shoot(coord) => {
                self.has_shot_at_0 |= coord.x() == 0 || coord.y() == 0 || coord.z() == Some(0);
                let furthest = &mut self.furthest_shots[usize::from(coord.z().is_some())];
                *furthest =
                    furthest.iter().copied().chain([coord]).max_by_key(|&c| largest_coordinate(c));
            }
        }
    }

    pub fn add_malformed(&mut self) {
        self.is_illegal_under_any_rules = true;
    }

    /// Whether the script seems to count from 1. It does if no shot has a 0, and the largest
    /// coordinate equals the board's size.
    pub fn counts_from_1(&self, rules: &Rules) -> bool {
        let furthest =
            self.furthest_shots.iter().flatten().map(|&shot| largest_coordinate(shot)).max();
        !self.has_shot_at_0 && furthest == Some(rules.size().into())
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

/// A negative coordinate counts as larger than any other, because no board has it.
fn largest_coordinate(coord: Coord) -> u32 {
    [coord.x(), coord.y(), coord.z().unwrap_or(0)]
        .map(i32::cast_unsigned)
        .into_iter()
        .fold(0, u32::max)
}

fn sorted(kinds: &[CraftKind]) -> Vec<CraftKind> {
    let mut kinds = kinds.to_vec();
    kinds.sort_unstable();
    kinds
}

fn flags_between(from: &Rules, to: &Rules) -> String {
    let other_fleet = to.is_fleet_required() && to.fleet() != from.fleet();
    let flags = [
        (to.size() != from.size()).then(|| format!("--size {}", to.size())),
        (to.dims() != from.dims()).then(|| format!("--dims {}", to.dims().count())),
        other_fleet.then(|| format!("--fleet {}", joined(to.fleet(), ","))),
        (to.touching() != from.touching()).then(|| "--touching".to_owned()),
    ];
    joined(flags.into_iter().flatten(), " ")
}
