//! Which showings get a frame, and for how long. Times are in hundredths of a second.

const LONGEST: usize = 6000;
const LAST_FRAME: u16 = 300;
/// A slower pace was asked for, so it stretches the animation rather than folding it further.
const SLOWEST_FOLDED_PACE: u16 = 50;

#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    steps: usize,
    delay: u16,
    pub shots_per_frame: usize,
}

impl Timing {
    /// For an opening and `steps` showings after it.
    pub fn new(steps: usize, delay: u16) -> Self {
        let room =
            (LONGEST - usize::from(LAST_FRAME)) / usize::from(delay.min(SLOWEST_FOLDED_PACE));
        Self { steps, delay, shots_per_frame: steps.div_ceil(room).max(1) }
    }

    pub fn frame_count(self) -> usize {
        self.steps.div_ceil(self.shots_per_frame) + 1
    }

    /// For each frame, how many steps it is after the opening, and its delay.
    pub fn frames(self) -> impl Iterator<Item = (usize, u16)> {
        let before_last = (0..self.steps).step_by(self.shots_per_frame);
        before_last
            .map(move |step| (step, self.delay))
            .chain([(self.steps, LAST_FRAME.max(self.delay))])
    }
}

#[test]
fn an_animation_lasts_a_minute_at_most_and_folds_no_more_than_it_must() {
    for steps in (0..700).chain([60_000, 3_000_000]) {
        for delay in [2, 7, 50] {
            let timing = Timing::new(steps, delay);
            let frames: Vec<_> = timing.frames().collect();
            assert!(frames.iter().map(|&(_, delay)| usize::from(delay)).sum::<usize>() <= LONGEST);
            assert_eq!((frames[0].0, frames.last()), (0, Some(&(steps, LAST_FRAME))));
            assert_eq!(frames.len(), timing.frame_count());
            assert_eq!(timing.shots_per_frame == 1, steps * usize::from(delay) <= 5700);
        }
    }
}
