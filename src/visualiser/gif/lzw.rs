//! GIF's LZW compression, for input that comes as runs of one colour.
//!
//! Most of each frame is one flat colour or unchanged. An ordinary encoder needs every pixel in
//! memory and looks each one up. This encoder skips along a run, so its time depends on the size of
//! the output rather than on the number of pixels.

const CODES: usize = 4096;

pub(in crate::visualiser) struct RunEncoder {
    colour_bits: u8,
    /// The dictionary. The slot `code << colour_bits | colour` holds the code for that string
    /// followed by that colour, or 0 if there is none yet.
    extensions: Vec<u16>,
    /// The slots of `extensions` that are in use, so that clearing the dictionary is cheap.
    used_slots: Vec<usize>,
    /// For each colour, the codes for runs of it that are 1, 2, 3… long.
    runs: Vec<Vec<u16>>,
    /// The code for the pixels not yet written.
    pending: Option<u16>,
    /// The colour and number of those pixels, if they all have one colour.
    pending_run: Option<(u8, usize)>,
    code_bits: u8,
    bits: u32,
    bit_count: u8,
    bytes: Vec<u8>,
}

impl RunEncoder {
    pub fn new(colours: usize) -> Self {
        let colour_bits = colours.next_power_of_two().ilog2().max(2) as u8;
        Self {
            colour_bits,
            extensions: vec![0; CODES << colour_bits],
            used_slots: Vec::new(),
            runs: (0..colours as u16).map(|colour| vec![colour]).collect(),
            pending: None,
            pending_run: None,
            code_bits: 0,
            bits: 0,
            bit_count: 0,
            bytes: Vec::new(),
        }
    }

    /// Begins a frame.
    pub(super) fn start(&mut self) {
        self.bytes.clear();
        self.bytes.push(self.colour_bits);
        (self.bits, self.bit_count, self.code_bits) = (0, 0, self.colour_bits + 1);
        (self.pending, self.pending_run) = (None, None);
        self.clear();
    }

    /// Adds `count` pixels of one colour.
    pub fn push(&mut self, colour: u8, mut count: usize) {
        while count > 0 {
            if let Some((_, length)) = self.pending_run.filter(|&(pending, _)| pending == colour) {
                let known = &self.runs[usize::from(colour)];
                let skipped = count.min(known.len() - length);
                self.pending = Some(known[length + skipped - 1]);
                self.pending_run = Some((colour, length + skipped));
                count -= skipped;
            }
            if count > 0 {
                self.push_pixel(colour);
                count -= 1;
            }
        }
    }

    /// Ends the frame and returns its data, which starts with the minimum code size.
    pub(super) fn finish(&mut self) -> &[u8] {
        if let Some(code) = self.pending {
            self.write(code);
            self.widen_codes();
        }
        self.write(self.clear_code() + 1);
        if self.bit_count > 0 {
            self.bytes.push(self.bits as u8);
        }
        &self.bytes
    }

    fn push_pixel(&mut self, colour: u8) {
        if let Some(code) = self.pending {
            let slot = usize::from(code) << self.colour_bits | usize::from(colour);
            if self.extensions[slot] != 0 {
                (self.pending, self.pending_run) = (Some(self.extensions[slot]), None);
                return;
            }
            self.write(code);
            self.add_code(slot, colour);
        }
        (self.pending, self.pending_run) = (Some(colour.into()), Some((colour, 1)));
    }

    fn add_code(&mut self, slot: usize, colour: u8) {
        let code = self.next_code();
        if code == CODES {
            return self.clear();
        }
        self.widen_codes();
        self.extensions[slot] = code as u16;
        self.used_slots.push(slot);
        if self.pending_run.is_some_and(|(pending, _)| pending == colour) {
            self.runs[usize::from(colour)].push(code as u16);
        }
    }

    fn widen_codes(&mut self) {
        if self.next_code() == 1 << self.code_bits && self.next_code() < CODES {
            self.code_bits += 1;
        }
    }

    fn clear(&mut self) {
        self.write(self.clear_code());
        self.code_bits = self.colour_bits + 1;
        self.used_slots.drain(..).for_each(|slot| self.extensions[slot] = 0);
        self.runs.iter_mut().for_each(|codes| codes.truncate(1));
    }

    fn clear_code(&self) -> u16 {
        1 << self.colour_bits
    }

    fn next_code(&self) -> usize {
        usize::from(self.clear_code()) + 2 + self.used_slots.len()
    }

    fn write(&mut self, code: u16) {
        self.bits |= u32::from(code) << self.bit_count;
        self.bit_count += self.code_bits;
        while self.bit_count >= 8 {
            self.bytes.push(self.bits as u8);
            self.bits >>= 8;
            self.bit_count -= 8;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::RunEncoder;

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(300))]

        #[test]
        fn a_standard_decoder_gets_the_pixels_back(
            colours in 2..=256_usize,
            longest in 1..40_usize,
            runs in prop::collection::vec(any::<(usize, usize)>(), 1..8_000),
        ) {
            let mut encoder = RunEncoder::new(colours);
            // The short frames test ending at each code near a change of code width.
            for length in (0..40).chain([runs.len()]) {
                let mut pixels = Vec::new();
                encoder.start();
                for &(colour, count) in runs.iter().take(length + 1) {
                    let colour = (colour % colours) as u8;
                    let count = 1 + count % longest;
                    encoder.push(colour, count);
                    pixels.resize(pixels.len() + count, colour);
                }
                let (&code_size, data) = encoder.finish().split_first().unwrap();
                let mut decoder = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, code_size);
                prop_assert!(decoder.decode(data).unwrap() == pixels && decoder.has_ended());
            }
        }
    }
}
