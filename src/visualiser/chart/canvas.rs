//! A picture in the chart's palette, which knows what has changed since the last frame.

use std::io::Write;

use crate::visualiser::{
    VisualiserError,
    gif::{Animation, Rect, Rgb},
};

/// The chart's colours. They differ in lightness, so that no meaning rests on hue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ink {
    Night,
    Sea,
    Fog,
    Foam,
    White,
    Muted,
    Gold,
    Flame,
    Wreck,
    Rust,
    Steel,
    Deck,
}

const INKS: [Rgb; 12] = [
    0x0B1B2B, 0x0F3552, 0x3D7BA6, 0xA9DCF5, 0xF4F8FB, 0x8FA9BF, 0xFFD24A, 0xFF7A2F, 0xD9483B,
    0x5E1712, 0xD3DDE5, 0x74889A,
];

/// A pixel is covered by 0 to this many thirds of an ink, which smooths edges.
pub(super) const FULL: u8 = 3;

/// The inks, then for each ordered pair of them two thirds of the first and one of the second.
pub(super) fn palette() -> Vec<Rgb> {
    let mix = |major: Rgb, minor: Rgb| {
        let channel =
            |shift: u32| ((2 * (major >> shift & 255) + (minor >> shift & 255)) / 3) << shift;
        channel(16) | channel(8) | channel(0)
    };
    INKS.into_iter()
        .chain(INKS.into_iter().flat_map(|major| INKS.map(|minor| mix(major, minor))))
        .collect()
}

fn blend(under: u8, ink: Ink, cover: u8) -> u8 {
    let (inks, ink) = (INKS.len() as u8, ink as u8);
    let under_ink = if under < inks { under } else { under / inks - 1 };
    match cover {
        0 => under,
        _ if under_ink == ink => ink,
        1 => (under_ink + 1) * inks + ink,
        2 => (ink + 1) * inks + under_ink,
        _ => ink,
    }
}

/// How much of each pixel a shape covers.
#[derive(Clone, Debug, Default)]
pub(super) struct Mask {
    pub width: usize,
    pub cover: Vec<u8>,
}

impl Mask {
    /// `draw` reports the covered share of pixels, from 0 to 1.
    pub fn new(
        width: usize,
        height: usize,
        draw: impl FnOnce(&mut dyn FnMut(u32, u32, f32)),
    ) -> Self {
        let mut cover = vec![0; width * height];
        draw(&mut |x, y, share| {
            cover[y as usize * width + x as usize] = (share.min(1.0) * f32::from(FULL) + 0.5) as u8;
        });
        Self { width, cover }
    }
}

pub(super) struct Canvas {
    width: usize,
    pixels: Vec<u8>,
    /// The picture as the frames so far leave it; empty before the first.
    shown: Vec<u8>,
    repainted: Vec<Rect>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        let pixels = vec![Ink::Night as u8; width * height];
        Self { width, pixels, shown: Vec::new(), repainted: Vec::new() }
    }

    #[cfg(test)]
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Starts to repaint `area`. After the first frame, only what is drawn in such areas is written.
    pub fn fill(&mut self, area: Rect, ink: Ink) {
        self.repainted.push(area);
        for y in area.top..area.bottom {
            self.pixels[y * self.width..][area.left..area.right].fill(ink as u8);
        }
    }

    /// Paints the part of `mask`, with its corner at `at`, that falls inside `clip`.
    pub fn stamp(&mut self, mask: &Mask, at: (isize, isize), ink: Ink, clip: Rect) {
        let span = |from: isize, length: usize, low: usize, high: usize| {
            from.max(low as isize)..(from + length as isize).min(high as isize)
        };
        let height = mask.cover.len().checked_div(mask.width).unwrap_or(0);
        for y in span(at.1, height, clip.top, clip.bottom) {
            let covers = &mask.cover[(y - at.1) as usize * mask.width..];
            let row = &mut self.pixels[y as usize * self.width..];
            for x in span(at.0, mask.width, clip.left, clip.right) {
                row[x as usize] = blend(row[x as usize], ink, covers[(x - at.0) as usize]);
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

    /// Pieces of rows that hold every change, which from now on counts as shown.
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
