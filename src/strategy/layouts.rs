//! Draws random layouts.

use super::{Clues, NoLayout, Placer, generator};
use crate::model::{Layout, Placement, Rules, View};

/// Draws layouts of [`Rules::fleet`], giving every legal layout the same chance.
///
/// ```
/// use battleship::{Layouts, Rules};
///
/// let mut layouts = Layouts::new(Rules::classic())?;
/// assert!(layouts.is_uniform());
/// assert_eq!(layouts.draw(7).crafts().len(), 5);
/// assert_eq!(layouts.draw(7), layouts.draw(7));
/// assert!(Layouts::new(Rules::russian().with_size(6)?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layouts {
    placer: Placer,
    is_uniform: bool,
}

impl Layouts {
    /// Fails if the fleet does not fit.
    pub fn new(rules: Rules) -> Result<Self, NoLayout> {
        let mut placer = Placer::new(&Layout::new(rules));
        let is_uniform = placer.can_be_uniform();
        if !is_uniform {
            Placer::check(rules)?;
        }
        Ok(Self { placer, is_uniform })
    }

    /// Whether every layout is equally likely. This is false if the board is so crowded that a
    /// search must place the fleet, because the search favours some layouts.
    pub fn is_uniform(&self) -> bool {
        self.is_uniform
    }

    /// Draws a layout. The same seed always gives the same layout.
    pub fn draw(&mut self, seed: i64) -> Layout {
        let drawn = self.placer.layout(&mut generator(&[seed]), self.is_uniform);
        drawn.expect("the fleet was found to fit")
    }
}

/// Draws one layout that fits the shots of `view`. It is empty if none is found.
pub(crate) fn likely_layout(view: &View) -> Vec<Placement> {
    let clues = Clues::of(view);
    let layout = clues.draw_layouts(1).pop().unwrap_or_default();
    layout.into_iter().map(|placement| clues.geometry.to_model(placement)).collect()
}
