//! Writes an animated GIF frame by frame, with one palette.

mod lzw;

use std::io::{self, Write};

pub(super) use lzw::RunEncoder;

use super::VisualiserError;

/// A colour, written as `0xRRGGBB`.
pub(super) type Rgb = u32;

const DEFAULT_DELAY_MS: u32 = 500;

/// Converts a frame's delay to hundredths of a second, which is the unit that GIF uses.
pub(super) fn delay(milliseconds: Option<u32>) -> Result<u16, VisualiserError> {
    let milliseconds = milliseconds.unwrap_or(DEFAULT_DELAY_MS);
    let refused = |why| VisualiserError::Options(format!("a delay of {milliseconds} ms is {why}"));
    if milliseconds < 20 {
        return Err(refused("too short: browsers play anything under 20 ms as 100 ms"));
    }
    u16::try_from(milliseconds.saturating_add(5) / 10)
        .map_err(|_| refused("too long: a GIF frame lasts at most 655350 ms"))
}

pub(super) fn cell_size(pixels: u32, min_pixels: u32) -> Result<usize, VisualiserError> {
    if pixels < min_pixels {
        let cause =
            format!("a cell of {pixels} pixels is too small: this style needs {min_pixels}");
        return Err(VisualiserError::Options(cause));
    }
    Ok(pixels as usize)
}

pub(super) fn check_size(width: usize, height: usize) -> Result<(u16, u16), VisualiserError> {
    u16::try_from(width).ok().zip(u16::try_from(height).ok()).ok_or_else(|| {
        VisualiserError::Options(format!(
            "the picture would be {width}×{height} pixels, and a GIF holds at most 65535 on a \
             side; choose a smaller cell"
        ))
    })
}

/// A rectangle. `right` and `bottom` are exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Rect {
    pub fn new(left: usize, top: usize, width: usize, height: usize) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> usize {
        self.right - self.left
    }

    pub fn height(self) -> usize {
        self.bottom - self.top
    }

    pub fn corner(self) -> (isize, isize) {
        (self.left as isize, self.top as isize)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn scaled(self, by: usize) -> Self {
        Self::new(self.left * by, self.top * by, self.width() * by, self.height() * by)
    }
}

/// A GIF that loops for ever. Each frame is drawn over the previous one, so the first must cover
/// the whole picture.
pub(super) struct Animation<W: Write> {
    /// Holds the output until the first frame is written. After that, `encoder` owns it.
    output: Option<W>,
    encoder: Option<gif::Encoder<W>>,
    palette: Vec<u8>,
    pixels: RunEncoder,
    transparent: u8,
}

impl<W: Write> Animation<W> {
    /// `palette` may have at most 255 colours, because one more index is needed to mean
    /// "unchanged".
    pub fn new(output: W, palette: &[Rgb]) -> Self {
        let colours = palette.iter().chain(&[0]);
        Self {
            output: Some(output),
            encoder: None,
            palette: colours.flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1)).collect(),
            pixels: RunEncoder::new(palette.len() + 1),
            transparent: palette.len() as u8,
        }
    }

    /// The index that leaves a pixel as it was.
    pub fn transparent(&self) -> u8 {
        self.transparent
    }

    /// Adds a frame that covers `area`. `draw` must push its pixels row by row.
    pub fn frame(
        &mut self,
        area: Rect,
        delay: u16,
        draw: impl FnOnce(&mut RunEncoder),
    ) -> Result<(), VisualiserError> {
        if let Some(output) = self.output.take() {
            let (width, height) = check_size(area.right, area.bottom)?;
            let encoder =
                gif::Encoder::new(output, width, height, &self.palette).map_err(failure)?;
            self.encoder.insert(encoder).set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        }
        let Some(encoder) = &mut self.encoder else {
            return Err(io::Error::other("the GIF is already closed").into());
        };
        self.pixels.start();
        draw(&mut self.pixels);
        let frame = gif::Frame {
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(self.transparent),
            buffer: self.pixels.finish().into(),
            ..gif::Frame::default()
        };
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(failure)
    }

    /// Adds a frame that changes nothing.
    pub fn pause(&mut self, delay: u16) -> Result<(), VisualiserError> {
        let unchanged = self.transparent;
        self.frame(Rect::new(0, 0, 1, 1), delay, |pixels| pixels.push(unchanged, 1))
    }

    /// Ends the file. Dropping the encoder would also end it, but would hide a write error.
    pub fn finish(&mut self) -> Result<(), VisualiserError> {
        if let Some(encoder) = self.encoder.take() {
            encoder.into_inner().map_err(failure)?.flush()?;
        }
        Ok(())
    }
}

fn failure(error: gif::EncodingError) -> VisualiserError {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
