//! How often each whole number came up, and the statistics that follow.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Histogram(Vec<u64>);

impl Histogram {
    pub fn add(&mut self, value: usize, times: u64) {
        if value >= self.0.len() {
            self.0.resize(value + 1, 0);
        }
        self.0[value] += times;
    }

    /// Each value that came up, in order, with its count.
    pub fn bars(&self) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        self.0.iter().copied().enumerate().filter(|&(_, times)| times > 0)
    }

    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn range(&self) -> Option<(usize, usize)> {
        Some((self.bars().next()?.0, self.bars().next_back()?.0))
    }

    pub fn mean(&self) -> Option<f64> {
        let sum: f64 = self.bars().map(|(value, times)| value as f64 * times as f64).sum();
        (self.count() > 0).then(|| sum / self.count() as f64)
    }

    /// The middle value, or the lower of the two middle values.
    pub fn median(&self) -> Option<usize> {
        let half = self.count().div_ceil(2);
        let mut seen = 0;
        let reaches_half = |&(_, times): &(usize, u64)| {
            seen += times;
            seen >= half
        };
        self.bars().find(reaches_half).map(|(value, _)| value)
    }
}

#[test]
fn statistics_match_those_worked_by_hand() {
    let mut histogram = Histogram::default();
    assert_eq!((histogram.mean(), histogram.median(), histogram.range()), (None, None, None));
    [(2, 1), (4, 3), (5, 2), (7, 1), (9, 1)]
        .into_iter()
        .for_each(|(value, times)| histogram.add(value, times));
    assert_eq!(
        (histogram.mean(), histogram.median(), histogram.range()),
        (Some(5.0), Some(4), Some((2, 9)))
    );
}
