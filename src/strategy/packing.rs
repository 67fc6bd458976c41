//! Fitting a crowded fleet by search.
//!
//! Each spot in turn gets the first cell of some craft's footprint, or stays empty. There is only so
//! much room to leave empty, which cuts hopeless branches early and can prove that nothing fits.

use rand::seq::{IndexedRandom, SliceRandom};

use super::{
    Generator,
    sea::{Place, Sea, Shape},
};
use crate::model::CraftKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Found,
    Impossible,
    GaveUp,
}

pub(super) struct Packing<'a> {
    sea: &'static Sea,
    touching: bool,
    /// The spots that footprints may use, in order.
    room: Vec<usize>,
    taken: Vec<bool>,
    /// The spots that some craft must cover.
    hits: &'a [usize],
    shapes: Vec<&'static Shape>,
    /// For each kind, how many crafts are still to place.
    left: Vec<usize>,
    /// For each kind and spot, the bits of the shapes that may have their origin there.
    fits: Vec<&'a [u8]>,
    places: Vec<Place>,
    work: usize,
}

impl<'a> Packing<'a> {
    pub fn new(sea: &'static Sea, touching: bool, kinds: &[CraftKind], taken: Vec<bool>) -> Self {
        let room = if touching { sea.spots.clone() } else { sea.area.clone().collect() };
        let room = room.into_iter().filter(|&spot| !taken[spot]).collect();
        let left: Vec<_> = CraftKind::ALL
            .iter()
            .map(|all| kinds.iter().filter(|&kind| kind == all).count())
            .collect();
        let wanted = CraftKind::ALL.iter().filter(|&&kind| left[kind as usize] > 0);
        let shapes = wanted.flat_map(|&kind| sea.berths(kind).shapes).collect();
        let fits = |&kind: &CraftKind| {
            if left[kind as usize] > 0 { &sea.berths(kind).fits[..] } else { &[] }
        };
        let fits = CraftKind::ALL.iter().map(fits).collect();
        Self {
            sea,
            touching,
            fits,
            room,
            taken,
            hits: &[],
            shapes,
            left,
            places: Vec::new(),
            work: 0,
        }
    }

    /// Allows each kind the places in `fits` alone, and only layouts that cover `hits`.
    pub fn keep_to(&mut self, fits: &'a [Vec<u8>], hits: &'a [usize]) {
        (self.fits, self.hits) = (fits.iter().map(Vec::as_slice).collect(), hits);
    }

    pub fn solve(&mut self, generator: &mut Generator, mut work: usize) -> Verdict {
        let size = |&kind: &CraftKind| match self.left[kind as usize] {
            0 => 0,
            count => count * self.sea.berths(kind).shapes[0].footprint(self.touching).len(),
        };
        let Some(slack) = self.room.len().checked_sub(CraftKind::ALL.iter().map(size).sum()) else {
            return Verdict::Impossible;
        };
        // Mostly short tries, since an early mistake is slow to undo; now and then a longer one.
        for attempt in 1_usize.. {
            self.work = ((2_000 + 20 * self.room.len()) << attempt.trailing_zeros()).min(work);
            work -= self.work;
            match self.fill(0, slack, generator) {
                Verdict::GaveUp if work > 0 => {}
                verdict => return verdict,
            }
        }
        Verdict::GaveUp
    }

    /// The places found, after many random moves that undo the search's liking for one corner.
    pub fn shaken(mut self, generator: &mut Generator) -> Vec<Place> {
        for at in (0..self.places.len()).cycle().take(1000 * self.places.len()) {
            let old = self.places[at];
            if self.hits.iter().any(|&hit| old.covers(hit)) {
                continue;
            }
            self.mark(old, false);
            let new = self.sea.berths(old.shape.kind).places.choose(generator);
            self.places[at] = new.copied().filter(|&new| self.is_free(new)).unwrap_or(old);
            self.mark(self.places[at], true);
        }
        self.places
    }

    fn fill(&mut self, from: usize, mut slack: usize, generator: &mut Generator) -> Verdict {
        let mut shapes = self.shapes.clone();
        shapes.retain(|shape| self.left[shape.kind as usize] > 0);
        if shapes.is_empty() {
            let covers_hits = self.hits.iter().all(|&hit| self.taken[hit]);
            return if covers_hits { Verdict::Found } else { Verdict::Impossible };
        }
        shapes.shuffle(generator);
        for at in from..self.room.len() {
            let origin = self.room[at];
            if self.taken[origin] {
                continue;
            }
            for &shape in &shapes {
                let place = Place { shape, origin };
                let Some(work) = self.work.checked_sub(2) else { return Verdict::GaveUp };
                self.work = work;
                if self.is_free(place) {
                    match self.fill_after(place, at, slack, generator) {
                        Verdict::Impossible => {}
                        verdict => return verdict,
                    }
                }
            }
            let Some(less) = slack.checked_sub(1).filter(|_| !self.hits.contains(&origin)) else {
                break;
            };
            slack = less;
        }
        Verdict::Impossible
    }

    fn fill_after(
        &mut self,
        place: Place,
        at: usize,
        slack: usize,
        generator: &mut Generator,
    ) -> Verdict {
        self.work = self.work.saturating_sub(20);
        self.mark(place, true);
        self.left[place.shape.kind as usize] -= 1;
        self.places.push(place);
        let verdict = self.fill(at + 1, slack, generator);
        if verdict != Verdict::Found {
            self.places.pop();
            self.left[place.shape.kind as usize] += 1;
            self.mark(place, false);
        }
        verdict
    }

    fn is_free(&self, place: Place) -> bool {
        self.fits[place.shape.kind as usize][place.origin] & place.shape.bit != 0
            && place.footprint(self.touching).all(|spot| !self.taken[spot])
    }

    fn mark(&mut self, place: Place, taken: bool) {
        place.footprint(self.touching).for_each(|spot| self.taken[spot] = taken);
    }
}
