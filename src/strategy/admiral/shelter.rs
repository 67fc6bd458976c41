//! Making up for the shelter that one craft gives another.
//!
//! Few places cover a cell that is hemmed in, so the odds alone would leave it to the last. Trained
//! weights make up for the edge, but a hider can also build a nook out of the larger crafts. Its
//! *walls* are the shots that the hider can count on: the hits, and the misses beside them.

use crate::strategy::{sea::Sea, squadron::Squadron};

/// By span: how much of the cover that walls take from a cell is made up. Large crafts are found early anyway.
const MADE_UP: [f32; 6] = [0.0, 0.0, 0.6, 0.1, 0.0, 0.0];

/// The shelter for one kind of craft.
pub(super) struct Shelter {
    sea: &'static Sea,
    /// The places that no wall is in the way of.
    room: Squadron,
    made_up: f32,
    /// For each spot, the factor for its use in finding this kind.
    pub factors: Vec<f32>,
}

impl Shelter {
    /// `squadron` must be as it was before any shot.
    pub fn new(sea: &'static Sea, squadron: &Squadron, wariness: f32) -> Self {
        let made_up = wariness * MADE_UP[squadron.berths.span];
        Self { sea, room: squadron.clone(), made_up, factors: sea.table(1.0) }
    }

    pub fn add_wall(&mut self, spot: usize) {
        if self.made_up == 0.0 {
            return;
        }
        self.room.remove_through(spot);
        let area = self.sea.area.clone();
        let covers =
            self.room.berths.cover[area.clone()].iter().zip(&self.room.cover[area.clone()]);
        for (factor, (unwalled, walled)) in self.factors[area].iter_mut().zip(covers) {
            *factor = 1.0 + self.made_up * (unwalled - walled) / walled.max(1.0);
        }
    }
}
