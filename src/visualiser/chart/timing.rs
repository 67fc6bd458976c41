//! Decides which steps of a battle get a frame, and how long each frame lasts. Times are in
//! hundredths of a second.

/// If a frame for every step would take longer than this, several shots share each frame.
const MAX_DURATION: usize = 6000;
const LAST_FRAME_DELAY: u16 = 300;
/// A longer delay counts as this much against [`MAX_DURATION`]. A user who asks for slow frames
/// gets a longer animation, rather than more shots in each frame.
const MAX_COUNTED_DELAY: u16 = 50;

#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    steps: usize,
    delay: u16,
    pub shots_per_frame: usize,
}

impl Timing {
    /// Computes the timing for the opening position and `steps` steps after it.
    pub fn new(steps: usize, delay: u16) -> Self {
        let max_frames = (MAX_DURATION - usize::from(LAST_FRAME_DELAY))
            / usize::from(delay.min(MAX_COUNTED_DELAY));
        Self { steps, delay, shots_per_frame: steps.div_ceil(max_frames).max(1) }
    }

    pub fn frame_count(self) -> usize {
        self.steps.div_ceil(self.shots_per_frame) + 1
    }

    /// For each frame, returns the number of steps played so far and the frame's delay.
    pub fn frames(self) -> impl Iterator<Item = (usize, u16)> {
        let before_last = (0..self.steps).step_by(self.shots_per_frame);
        before_last
            .map(move |step| (step, self.delay))
            .chain([(self.steps, LAST_FRAME_DELAY.max(self.delay))])
    }
}

#[test]
fn an_animation_lasts_a_minute_at_most_and_merges_shots_only_if_it_must() {
    for steps in (0..700).chain([60_000, 3_000_000]) {
        for delay in [2, 7, 50] {
            let timing = Timing::new(steps, delay);
            let frames: Vec<_> = timing.frames().collect();
            assert!(
                frames.iter().map(|&(_, delay)| usize::from(delay)).sum::<usize>() <= MAX_DURATION
            );
            assert_eq!((frames[0].0, frames.last()), (0, Some(&(steps, LAST_FRAME_DELAY))));
            assert_eq!(frames.len(), timing.frame_count());
            assert_eq!(timing.shots_per_frame == 1, steps * usize::from(delay) <= 5700);
        }
    }
}
