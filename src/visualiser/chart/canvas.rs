//! A picture in the chart's palette. It tracks what has changed since the last frame.

use std::io::Write;

use crate::visualiser::{
    VisualiserError,
    gif::{Animation, Rect, Rgb},
};

/// The chart's colours. They differ in lightness, so a colour-blind reader can tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Colour {
    Background,
    Board,
    Unseen,
    Pale,
    White,
    Muted,
    Highlight,
    Hit,
    Wreck,
    WreckCross,
    Hull,
    Deck,
}

const COLOURS: [Rgb; 12] = [
    0x0B1B2B, 0x0F3552, 0x3D7BA6, 0xA9DCF5, 0xF4F8FB, 0x8FA9BF, 0xFFD24A, 0xFF7A2F, 0xD9483B,
    0x5E1712, 0xD3DDE5, 0x74889A,
];

/// The coverage of a fully covered pixel. Coverage is counted in thirds, which is enough to smooth
/// edges.
pub(super) const FULL: u8 = 3;

/// Returns the plain colours, followed by a blend for each ordered pair of them. A blend is two
/// thirds of the first colour and one third of the second.
pub(super) fn palette() -> Vec<Rgb> {
    let mix = |major: Rgb, minor: Rgb| {
        let channel =
            |shift: u32| ((2 * (major >> shift & 255) + (minor >> shift & 255)) / 3) << shift;
        channel(16) | channel(8) | channel(0)
    };
    COLOURS
        .into_iter()
        .chain(COLOURS.into_iter().flat_map(|major| COLOURS.map(|minor| mix(major, minor))))
        .collect()
}

fn blend(under: u8, colour: Colour, coverage: u8) -> u8 {
    let colour_count = COLOURS.len() as u8;
    let colour = colour as u8;
    let under_colour = if under < colour_count { under } else { under / colour_count - 1 };
    match coverage {
        0 => under,
        _ if under_colour == colour => colour,
        1 => (under_colour + 1) * colour_count + colour,
        2 => (colour + 1) * colour_count + under_colour,
        _ => colour,
    }
}

/// How much of each pixel a shape covers.
#[derive(Clone, Debug, Default)]
pub(super) struct Mask {
    pub width: usize,
    pub coverage: Vec<u8>,
}

impl Mask {
    /// `draw` must call its argument with each pixel's x, y and coverage, from 0 to 1.
    pub fn new(
        width: usize,
        height: usize,
        draw: impl FnOnce(&mut dyn FnMut(u32, u32, f32)),
    ) -> Self {
        let mut coverage = vec![0; width * height];
        draw(&mut |x, y, share| {
            coverage[y as usize * width + x as usize] =
                (share.min(1.0) * f32::from(FULL) + 0.5) as u8;
        });
        Self { width, coverage }
    }
}

pub(super) struct Canvas {
    width: usize,
    pixels: Vec<u8>,
    /// The picture that the frames written so far produce. It is empty before the first frame.
    shown: Vec<u8>,
    repainted: Vec<Rect>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        let pixels = vec![Colour::Background as u8; width * height];
        Self { width, pixels, shown: Vec::new(), repainted: Vec::new() }
    }

    #[cfg(test)]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Fills `area` and marks it as repainted. After the first frame, changes outside such areas
    /// are not written.
    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.repainted.push(area);
        for y in area.top..area.bottom {
            self.pixels[y * self.width..][area.left..area.right].fill(colour as u8);
        }
    }

    /// Paints `mask` with its top left corner at `at`, but only inside `clip`.
    pub fn stamp(&mut self, mask: &Mask, at: (isize, isize), colour: Colour, clip: Rect) {
        let span = |from: isize, length: usize, low: usize, high: usize| {
            from.max(low as isize)..(from + length as isize).min(high as isize)
        };
        let height = mask.coverage.len().checked_div(mask.width).unwrap_or(0);
        for y in span(at.1, height, clip.top, clip.bottom) {
            let coverages = &mask.coverage[(y - at.1) as usize * mask.width..];
            let row = &mut self.pixels[y as usize * self.width..];
            for x in span(at.0, mask.width, clip.left, clip.right) {
                row[x as usize] = blend(row[x as usize], colour, coverages[(x - at.0) as usize]);
            }
        }
    }

    /// Adds a frame that holds only what has changed.
    pub fn write_changes<W: Write>(
        &mut self,
        animation: &mut Animation<W>,
        delay: u16,
    ) -> Result<(), VisualiserError> {
        let mut spans = self.take_changes();
        spans.sort_unstable_by_key(|span| (span.top, span.left));
        let Some(area) = spans.iter().copied().reduce(Rect::union) else {
            return animation.pause(delay);
        };
        let unchanged = animation.transparent();
        animation.frame(area, delay, |pixels| {
            let mut written = 0;
            for span in spans {
                let start = (span.top - area.top) * area.width() + span.left - area.left;
                let left = span.left + written.max(start) - start;
                pixels.push(unchanged, start.saturating_sub(written));
                let row = &self.pixels[span.top * self.width..][left..span.right.max(left)];
                row.chunk_by(PartialEq::eq).for_each(|run| pixels.push(run[0], run.len()));
                written = written.max(start + span.width());
            }
            pixels.push(unchanged, area.width() * area.height() - written);
        })
    }

    /// Returns pieces of rows that contain every changed pixel, and records those pixels as shown.
    fn take_changes(&mut self) -> Vec<Rect> {
        // Skipping fewer unchanged pixels than this costs more bytes than it saves.
        const WORTH_SKIPPING: usize = 12;
        let repainted = std::mem::take(&mut self.repainted);
        if self.shown.is_empty() {
            self.shown = self.pixels.clone();
            let rows = 0..self.pixels.len() / self.width;
            return rows.map(|y| Rect::new(0, y, self.width, 1)).collect();
        }
        let mut spans: Vec<Rect> = Vec::new();
        for area in repainted {
            for y in area.top..area.bottom {
                let (new, old) =
                    (&self.pixels[y * self.width..], &mut self.shown[y * self.width..]);
                for x in area.left..area.right {
                    if std::mem::replace(&mut old[x], new[x]) == new[x] {
                        continue;
                    }
                    match spans.last_mut() {
                        Some(span)
                            if span.top == y
                                && (span.right..span.right + WORTH_SKIPPING).contains(&x) =>
                        {
                            span.right = x + 1;
                        }
                        _ => spans.push(Rect::new(x, y, 1, 1)),
                    }
                }
            }
        }
        spans
    }
}
