//! Text in the embedded typeface, DejaVu Sans Condensed Bold.

use std::collections::HashMap;

use ab_glyph::{Font as _, FontRef, ScaleFont};
use unicode_normalization::UnicodeNormalization;

use super::canvas::{Canvas, Ink, Mask};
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

/// A size in pixels, an ink and an alignment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pen(pub usize, pub Ink, pub Align);

struct Glyph {
    mask: Mask,
    /// From the pen's place on the baseline to the mask's corner.
    offset: (isize, isize),
    advance: usize,
}

pub(super) struct Font {
    face: FontRef<'static>,
    glyphs: HashMap<(char, usize), Glyph>,
}

impl Font {
    pub fn new() -> Self {
        let face = FontRef::try_from_slice(dejavu::sans_condensed::bold()).expect("a valid font");
        Self { face, glyphs: HashMap::new() }
    }

    /// The names to draw for the players, which tell them apart if their own do.
    pub fn names(&self, contestants: &BySide<Contestant>) -> BySide<String> {
        let own = BySide::from_fn(|side| contestants[side].name());
        let drawn = BySide::from_fn(|side| {
            self.drawable(own[side]).unwrap_or_else(|| format!("Player {}", side.number()))
        });
        if drawn[Side::One] == drawn[Side::Two] && own[Side::One] != own[Side::Two] {
            return BySide::from_fn(|side| format!("{} ({})", drawn[side], side.number()));
        }
        drawn
    }

    /// Whether a reader would miss some of `name`.
    pub fn lacks_part_of(&self, name: &str) -> bool {
        name.nfc().any(|c| !self.has(c) && !is_invisible(c))
    }

    fn has(&self, c: char) -> bool {
        // The typeface has Hebrew and Arabic, but they would come out backwards and unjoined.
        let needs_shaping = matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefe}');
        c.is_whitespace() || !(is_invisible(c) || needs_shaping || self.face.glyph_id(c).0 == 0)
    }

    /// `name` without what cannot be drawn; `None` if that leaves nothing, or takes all its letters.
    fn drawable(&self, name: &str) -> Option<String> {
        const MAX_CHARS: usize = 200;
        let kept: String = name.nfc().filter(|&c| self.has(c)).take(MAX_CHARS).collect();
        let kept = kept.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_telling = if name.contains(char::is_alphabetic) {
            char::is_alphabetic
        } else {
            char::is_alphanumeric
        };
        kept.contains(is_telling).then_some(kept)
    }

    pub fn width(&mut self, text: &str, size: usize) -> usize {
        text.chars().map(|c| self.glyph(c, size).advance).sum()
    }

    /// `text`, cut with an ellipsis if it is wider than `room`.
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

    /// Writes one line in the middle of `area`'s height, and never outside it.
    pub fn write(&mut self, canvas: &mut Canvas, text: &str, area: Rect, pen: Pen) {
        let Pen(size, ink, align) = pen;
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
            canvas.stamp(&glyph.mask, (x + glyph.offset.0, baseline + glyph.offset.1), ink, area);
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
            let mask = Mask::new(width, height, |cover| outline.draw(cover));
            Glyph { mask, offset: (bounds.min.x as isize, bounds.min.y as isize), advance }
        })
    }
}
