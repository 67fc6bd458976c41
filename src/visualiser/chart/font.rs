//! Draws text in the embedded typeface, DejaVu Sans Condensed Bold.

use std::collections::HashMap;

use ab_glyph::{Font as _, FontRef, ScaleFont};
use unicode_normalization::UnicodeNormalization;

use super::canvas::{Canvas, Colour, Mask};
use crate::{
    model::{BySide, Contestant, Side, words::is_invisible},
    visualiser::gif::Rect,
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

/// The size in pixels, the colour and the alignment of some text.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextStyle(pub usize, pub Colour, pub Align);

struct Glyph {
    mask: Mask,
    /// The offset from the glyph's start on the baseline to the top left corner of its mask.
    offset: (isize, isize),
    advance: usize,
}

/// The static site draws no user's name, so it takes only the glyphs that the chart needs.
/// That saves a third of its download. `docs/site.md` says how the file is made.
#[cfg(all(feature = "site", target_family = "wasm"))]
fn typeface() -> &'static [u8] {
    include_bytes!("../../../web/site/latin.ttf")
}

#[cfg(not(all(feature = "site", target_family = "wasm")))]
fn typeface() -> &'static [u8] {
    dejavu::sans_condensed::bold()
}

pub(super) struct Font {
    face: FontRef<'static>,
    glyphs: HashMap<(char, usize), Glyph>,
}

impl Font {
    pub fn new() -> Self {
        let face = FontRef::try_from_slice(typeface()).expect("a valid font");
        Self { face, glyphs: HashMap::new() }
    }

    /// Returns the names to draw for the players. If they would be drawn the same,
    /// each gets its player's number.
    pub fn names(&self, contestants: &BySide<Contestant>) -> BySide<String> {
        let original = BySide::from_fn(|side| contestants[side].name());
        let drawn = BySide::from_fn(|side| {
            self.drawable(original[side]).unwrap_or_else(|| format!("Player {}", side.number()))
        });
        if drawn[Side::One] == drawn[Side::Two] {
            return BySide::from_fn(|side| format!("{} ({})", drawn[side], side.number()));
        }
        drawn
    }

    /// Whether `name` has a visible character that cannot be drawn.
    pub fn lacks_part_of(&self, name: &str) -> bool {
        name.nfc().any(|c| !self.has(c) && !is_invisible(c))
    }

    fn has(&self, c: char) -> bool {
        // The typeface has Hebrew and Arabic, but they would come out backwards and unjoined.
        let needs_shaping = matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefe}');
        c.is_whitespace() || !(is_invisible(c) || needs_shaping || self.face.glyph_id(c).0 == 0)
    }

    /// Removes the characters that cannot be drawn from `name`. Returns `None` if none of its
    /// letters is left, or, for a name without letters, none of its digits.
    fn drawable(&self, name: &str) -> Option<String> {
        const MAX_CHARS: usize = 200;
        let kept: String = name.nfc().filter(|&c| self.has(c)).take(MAX_CHARS).collect();
        let kept = kept.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_meaningful = if name.contains(char::is_alphabetic) {
            char::is_alphabetic
        } else {
            char::is_alphanumeric
        };
        kept.contains(is_meaningful).then_some(kept)
    }

    pub fn width(&mut self, text: &str, size: usize) -> usize {
        text.chars().map(|c| self.glyph(c, size).advance).sum()
    }

    /// Returns `text`, shortened with an ellipsis if it is wider than `room`.
    pub fn fitted(&mut self, text: &str, size: usize, room: usize) -> String {
        if self.width(text, size) <= room {
            return text.to_owned();
        }
        let mut used = self.width("…", size);
        let fits = |&c: &char| {
            used += self.glyph(c, size).advance;
            used <= room
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }

    /// Writes one line of text, centred vertically in `area` and clipped to it.
    pub fn write(&mut self, canvas: &mut Canvas, text: &str, area: Rect, style: TextStyle) {
        let TextStyle(size, colour, align) = style;
        let spare = area.width().saturating_sub(self.width(text, size));
        let mut x = match align {
            Align::Left => area.left,
            Align::Centre => area.left + spare / 2,
            Align::Right => area.left + spare,
        } as isize;
        let capital_height = size * 5 / 8;
        let baseline = (area.top + (area.height() + capital_height).div_ceil(2)) as isize;
        for c in text.chars() {
            let glyph = self.glyph(c, size);
            canvas.stamp(
                &glyph.mask,
                (x + glyph.offset.0, baseline + glyph.offset.1),
                colour,
                area,
            );
            x += glyph.advance as isize;
        }
    }

    fn glyph(&mut self, c: char, size: usize) -> &Glyph {
        self.glyphs.entry((c, size)).or_insert_with(|| {
            let face = self.face.as_scaled(size as f32);
            let advance = face.h_advance(face.glyph_id(c)).round() as usize;
            let Some(outline) = face.outline_glyph(face.scaled_glyph(c)) else {
                return Glyph { mask: Mask::default(), offset: (0, 0), advance };
            };
            let bounds = outline.px_bounds();
            let (width, height) = (bounds.width() as usize, bounds.height() as usize);
            let mask = Mask::new(width, height, |coverage| outline.draw(coverage));
            Glyph { mask, offset: (bounds.min.x as isize, bounds.min.y as isize), advance }
        })
    }
}
