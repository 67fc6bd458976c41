//! What only a whole script tells: the rule flags under which it is legal, or that it counts from 1.

use super::command::Command;
use crate::model::{Coord, CraftKind, FleetError, Layout, Placement, Rules, words::joined};

/// What a script asks of the rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Demands {
    crafts: Vec<Placement>,
    /// For each kind of board, the shot that reaches furthest.
    furthest_shots: [Option<Coord>; 2],
    has_shot_at_0: bool,
    /// Some fault of the script is beyond any rules.
    hopeless: bool,
    pub fleet_closed: bool,
}

impl Demands {
    pub fn add(&mut self, command: Command) {
        let in_order = matches!(command, Command::Shoot(_)) == self.fleet_closed;
        self.hopeless |= !in_order && command != Command::Exit;
        match command {
            Command::Put(craft) => self.crafts.push(craft),
            Command::EndPut | Command::Exit => self.fleet_closed = true,
            Command::Shoot(coord) => {
                self.has_shot_at_0 |= coord.x() == 0 || coord.y() == 0 || coord.z() == Some(0);
                let furthest = &mut self.furthest_shots[usize::from(coord.z().is_some())];
                *furthest = furthest.iter().copied().chain([coord]).max_by_key(|&c| reach(c));
            }
        }
    }

    pub fn add_malformed(&mut self) {
        self.hopeless = true;
    }

    /// Whether its shots run from 1 to the board's side.
    pub fn counts_from_1(&self, rules: &Rules) -> bool {
        let furthest = self.furthest_shots.iter().flatten().map(|&shot| reach(shot)).max();
        !self.has_shot_at_0 && furthest == Some(rules.size().into())
    }

    /// Words such as "the whole script is legal with `--size 11 --touching`".
    pub fn hint(&self, rules: Rules) -> Option<String> {
        let first = self.crafts.first().filter(|_| !self.hopeless)?;
        let kinds: Vec<_> = self.crafts.iter().map(|craft| craft.kind()).collect();
        let mut base = rules.with_dims(first.corner().dims());
        if rules.is_fleet_required() && sorted(&kinds) != sorted(rules.fleet()) {
            base = base.with_fleet(&kinds).ok()?;
        }
        let mut candidates = base.growing().chain(base.with_touching(true).growing());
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

/// Negative numbers, which no board has, count as furthest of all.
fn reach(coord: Coord) -> u32 {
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
