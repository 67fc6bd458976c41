//! The generator that Java specifies for `java.util.Random`.

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const STATE_MASK: u64 = (1 << 48) - 1;

/// Its output is a public format: `random:SEED` must play the same for ever.
#[derive(Clone, Debug)]
pub(super) struct JavaRandom {
    state: u64,
}

impl JavaRandom {
    pub fn new(seed: i64) -> Self {
        Self { state: (seed.cast_unsigned() ^ MULTIPLIER) & STATE_MASK }
    }

    /// Java's `nextInt(bound)`, for a bound from 1 to 2³¹ − 1.
    pub fn below(&mut self, bound: u32) -> u32 {
        if bound.is_power_of_two() {
            return ((u64::from(bound) * u64::from(self.next_31_bits())) >> 31) as u32;
        }
        loop {
            let bits = self.next_31_bits();
            let value = bits % bound;
            // Reject the last, partial run of `bound` values, which would favour the small ones.
            if bits - value + (bound - 1) < 1 << 31 {
                return value;
            }
        }
    }

    fn next_31_bits(&mut self) -> u32 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(11) & STATE_MASK;
        (self.state >> 17) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::JavaRandom;

    /// The expected values are those of OpenJDK 17.
    #[test]
    fn it_draws_what_java_draws() {
        let draws = |seed, bound| {
            let mut random = JavaRandom::new(seed);
            [(); 4].map(|()| random.below(bound))
        };
        assert_eq!(draws(-5, 16), [4, 5, 5, 5]);
        assert_eq!(draws(i64::MIN + 7, 25), [11, 14, 10, 19]);
        assert_eq!(
            draws(3, (1 << 30) + 1),
            [152454210, 144139128, 488197459, 757666882],
            "half of these draws are rejected"
        );
    }
}
