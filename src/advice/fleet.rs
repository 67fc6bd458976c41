//! Suggests where to hide a fleet.

use super::Letters;
use crate::{
    model::{Layout, Placement, Rules},
    strategy::{Admiral, NoLayout},
};

/// A fleet to hide, placed as `admiral` would place it. The same seed gives the same layout.
///
/// ```
/// let layout = battleship::suggest_fleet(battleship::Rules::classic(), 7)?;
/// assert_eq!(layout.crafts().len(), 5);
/// # Ok::<(), battleship::NoLayout>(())
/// ```
pub fn suggest_fleet(rules: Rules, seed: i64) -> Result<Layout, NoLayout> {
    let mut layout = Layout::new(rules);
    Admiral::new(&rules).hide(&mut layout, seed).map(|()| layout)
}

/// Says where each craft lies, as in `Carrier: A1 to A5`. The largest comes first.
pub(crate) fn fleet_in_words(layout: &Layout, letters: Letters) -> Vec<String> {
    let mut crafts = layout.crafts().to_vec();
    crafts.sort_by_key(|craft| (std::cmp::Reverse(craft.kind().cell_count()), craft.kind()));
    let line = |craft: Placement| {
        let cells: Vec<_> = craft.cells().map(|cell| letters.label(cell)).collect();
        let is_straight = craft.kind().shape(craft.orientation()).trimmed().is_straight();
        match &cells[..] {
            [first, .., last] if is_straight => format!("{}: {first} to {last}", craft.kind()),
            _ => format!("{}: {}", craft.kind(), cells.join(" ")),
        }
    };
    crafts.into_iter().map(line).collect()
}
