//! Paints everything around the boards: the names, captions, labels, fleets and legend.

use super::{
    boards,
    canvas::{Canvas, Colour},
    font::{Align, Font, TextStyle},
    page_layout::PageLayout,
    shapes::{Shape, ShapeCache},
};
use crate::{
    model::{BySide, CraftKind, Dims, Orientation, Outcome, Scene, Side},
    visualiser::gif::Rect,
};

const NAME_SIZE: usize = 23;
const STATUS_SIZE: usize = 16;
const SMALL_SIZE: usize = 14;
const MIDDLE_WIDTH: usize = 100;

pub(super) struct Panels<'a> {
    page: &'a PageLayout,
    font: Font,
    shape_cache: ShapeCache,
    /// The name that is currently painted for each side.
    names: BySide<String>,
    /// The number of crafts afloat that each side's fleet list currently shows.
    afloat: BySide<Option<usize>>,
}

impl<'a> Panels<'a> {
    /// Paints the parts that never change.
    pub fn new(page: &'a PageLayout, canvas: &mut Canvas) -> Self {
        let mut panels = Self {
            page,
            font: Font::new(),
            shape_cache: ShapeCache::default(),
            names: BySide::default(),
            afloat: BySide::default(),
        };
        for side in Side::BOTH {
            (0..page.grid.layers()).for_each(|z| panels.paint_labels(canvas, side, z));
        }
        canvas.fill(page.divider(), Colour::Board);
        panels.paint_legend(canvas);
        panels
    }

    pub fn paint(&mut self, canvas: &mut Canvas, scene: &Scene<'_>, is_last: bool) {
        for side in Side::BOTH {
            self.paint_name(canvas, scene, side);
            self.paint_fleet(canvas, scene, side);
        }
        Side::BOTH.into_iter().for_each(|side| self.paint_caption(canvas, scene, side));
        self.paint_count(canvas, scene);
        self.paint_turn(canvas, scene.to_move.filter(|_| !is_last));
        if is_last {
            self.paint_outcome(canvas, scene);
        }
    }

    fn paint_name(&mut self, canvas: &mut Canvas, scene: &Scene<'_>, side: Side) {
        let name = std::mem::take(&mut self.font.names(&scene.contestants)[side]);
        if name == self.names[side] {
            return;
        }
        let area = half(self.page.names(), side);
        let room = area.width() - self.font.width("’s fleet ", NAME_SIZE);
        let title = format!("{}’s fleet", self.font.fitted(&name, NAME_SIZE, room));
        canvas.fill(area, Colour::Background);
        self.font.write(canvas, &title, area, TextStyle(NAME_SIZE, Colour::White, Align::Centre));
        self.names[side] = name;
    }

    fn paint_count(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let area = middle(self.page.status());
        let text = format!("Shot {}", scene.shots.len());
        canvas.fill(area, Colour::Background);
        self.font.write(
            canvas,
            &text,
            area,
            TextStyle(SMALL_SIZE + 1, Colour::Muted, Align::Centre),
        );
    }

    /// Paints the latest shot at a board above that board. With a caption for each board, the text
    /// stays up for two frames, and only a few letters change from one frame to the next.
    fn paint_caption(&mut self, canvas: &mut Canvas, scene: &Scene<'_>, target: Side) {
        let shooter = target.opponent();
        let area = half(self.page.status(), target);
        canvas.fill(area, Colour::Background);
        let Some(shot) = scene.boards[target].view.shots().last() else { return };

        let last_cell = self.page.grid.coord(self.page.grid.cell_count() - 1).label();
        let result_width =
            self.font.width(&format!(": M{}, Submarine sunk", &last_cell[1..]), STATUS_SIZE);
        let name = self.font.fitted(&self.names[shooter], STATUS_SIZE, area.width() - result_width);
        let usual_width = self.font.width(&format!("{name}: B4, miss"), STATUS_SIZE);
        let widest = self.font.width(&name, STATUS_SIZE) + result_width;
        let left = area.left + ((area.width() - usual_width) / 2).min(area.width() - widest);
        let text = format!("{name}: {}, {}", shot.coord().label(), shot.result().in_words());
        // A shape's name can be longer than any that was allowed for above.
        let text = self.font.fitted(&text, STATUS_SIZE, area.width());
        let left =
            left.min(area.right.saturating_sub(self.font.width(&text, STATUS_SIZE))).max(area.left);
        self.font.write(
            canvas,
            &text,
            Rect { left, ..area },
            TextStyle(STATUS_SIZE, Colour::Pale, Align::Left),
        );
    }

    fn paint_turn(&mut self, canvas: &mut Canvas, shooter: Option<Side>) {
        const ARROW: usize = 12;
        let area = middle(self.page.names());
        canvas.fill(area, Colour::Background);
        let Some(side) = shooter else { return };
        let (shape, left) = match side {
            Side::One => (Shape::ArrowLeft, area.left),
            Side::Two => (Shape::ArrowRight, area.right - ARROW),
        };
        let arrow = Rect::new(left, area.top + (area.height() - ARROW) / 2, ARROW, ARROW);
        self.shape_cache.draw_in(canvas, arrow, &[(shape, Colour::Highlight)]);
        self.font.write(
            canvas,
            "fires next",
            area,
            TextStyle(SMALL_SIZE + 1, Colour::Muted, Align::Centre),
        );
    }

    /// Paints the outcome over the legend.
    fn paint_outcome(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let area = self.page.legend();
        let room = area.width() / 4;
        let names = BySide::from_fn(|side| self.font.fitted(&self.names[side], NAME_SIZE, room));
        let (text, colour) = match &scene.outcome {
            Some(Outcome::Won(winner)) => {
                (format!("★ {} wins ★", names[*winner]), Colour::Highlight)
            }
            Some(Outcome::Forfeited(loser, _)) => (
                format!("★ {} wins: {} forfeits ★", names[loser.opponent()], names[*loser]),
                Colour::Highlight,
            ),
            None => ("The match is unfinished".to_owned(), Colour::Muted),
        };
        canvas.fill(area, colour);
        self.font.write(
            canvas,
            &text,
            area,
            TextStyle(NAME_SIZE, Colour::Background, Align::Centre),
        );
    }

    fn paint_fleet(&mut self, canvas: &mut Canvas, scene: &Scene<'_>, side: Side) {
        let view = &scene.boards[side].view;
        let all_afloat = scene.boards[side].afloat();
        if self.afloat[side].replace(all_afloat.len()) == Some(all_afloat.len()) {
            return;
        }
        for (number, crafts) in view.fleet().chunk_by(PartialEq::eq).enumerate() {
            let kind = crafts[0];
            let area = self.page.fleet_entry(side, number);
            let afloat = all_afloat.iter().filter(|&&afloat| afloat == kind).count();
            let (hull, colour) = if afloat == 0 {
                (Colour::Wreck, Colour::Muted)
            } else {
                (Colour::Hull, Colour::White)
            };
            canvas.fill(area, Colour::Background);
            self.paint_icon(canvas, kind, Rect { right: area.left + 50, ..area }, hull);

            let ending = match crafts.len() {
                1 => String::new(),
                _ if afloat == 0 && kind.has_box() => "s".to_owned(),
                _ if afloat == 0 => String::new(),
                _ => format!(" ×{afloat}"),
            };
            let words = Rect { left: area.left + 55, ..area };
            let room = words.width() - self.font.width(&ending, SMALL_SIZE);
            let text = match kind.is_custom() {
                true => self.font.fitted(kind.name(), SMALL_SIZE, room) + &ending,
                false => format!("{kind}{ending}"),
            };
            self.font.write(canvas, &text, words, TextStyle(SMALL_SIZE, colour, Align::Left));
            if afloat == 0 {
                let width = self.font.width(&text, SMALL_SIZE).min(words.width());
                canvas.fill(
                    Rect::new(words.left, area.top + area.height() / 2, width, 2),
                    Colour::Wreck,
                );
            }
        }
    }

    /// Paints a small picture of a craft at the right end of `area`.
    fn paint_icon(&mut self, canvas: &mut Canvas, kind: CraftKind, area: Rect, colour: Colour) {
        let (width, height) = kind.shape(Orientation::North).trimmed().extent();
        let facing =
            if kind.has_box() || height > width { Orientation::East } else { Orientation::North };
        let (columns, rows) = kind.shape(facing).extent();
        let (columns, rows) = (columns as isize, if kind.has_box() { 5 } else { rows as isize });
        let cell = match kind.has_box() {
            true if kind.is_aircraft() => 5,
            true => 10,
            false => {
                (area.width() as isize / columns).min((area.height() as isize - 2) / rows).min(10)
            }
        };
        let at = (
            area.right as isize - columns * cell,
            (area.top + area.height() / 2) as isize - rows * cell / 2,
        );
        self.shape_cache.draw(canvas, Shape::Hull(kind, facing), cell as usize, at, colour, area);
    }

    fn paint_labels(&mut self, canvas: &mut Canvas, side: Side, z: usize) {
        let page = self.page;
        let room = self.page.label_room();
        let layer = page.layer(side, z);
        let cell = page.cell;
        let style = |align| TextStyle(page.label_size, Colour::Muted, align);
        // If the cells are smaller than their labels, only some rows and columns get a label.
        let every = (page.label_size - 1).div_ceil(cell);
        let label_start = |from: usize, at: usize| from + at * cell + cell / 2 - room / 2;
        for at in (0..page.grid.columns()).step_by(every) {
            let letter = char::from(b'A' + at as u8).to_string();
            let above = Rect::new(label_start(layer.left, at), layer.top - room, room, room);
            self.font.write(canvas, &letter, above, style(Align::Centre));
        }
        for at in (0..page.grid.rows()).step_by(every) {
            let beside =
                Rect::new(layer.left - room - 6, label_start(layer.top, at), room + 3, room);
            self.font.write(canvas, &(at + 1).to_string(), beside, style(Align::Right));
        }
        if page.grid.dims == Dims::Three {
            let title = Rect::new(layer.left, layer.top - room - 16, layer.width() + room, 17);
            let text = format!("Layer {}", z + 1);
            self.font.write(canvas, &text, title, TextStyle(SMALL_SIZE, Colour::Pale, Align::Left));
        }
    }

    fn paint_legend(&mut self, canvas: &mut Canvas) {
        const ICON: usize = 20;
        const GAP: usize = 22;
        let entries = [
            ("unseen", boards::UNSEEN),
            ("miss", boards::MISS),
            ("known water", boards::KNOWN_WATER),
            ("hit", boards::HIT),
            ("sunk", boards::SUNK),
            ("last shot", boards::LAST_SHOT),
        ];
        let area = self.page.legend();
        let widths = entries.map(|(word, _)| ICON + 6 + self.font.width(word, SMALL_SIZE) + GAP);
        let mut left = (area.width() + GAP - widths.iter().sum::<usize>()) / 2;
        canvas.fill(area, Colour::Board);
        for ((word, shapes), width) in entries.into_iter().zip(widths) {
            let icon = Rect::new(left, area.top + (area.height() - ICON) / 2, ICON, ICON);
            if shapes == boards::SUNK {
                let at = (icon.corner().0 - 2 * ICON as isize, icon.corner().1 - 2 * ICON as isize);
                let boat = Shape::Hull(CraftKind::Boat, Orientation::East);
                self.shape_cache.draw(canvas, boat, ICON, at, Colour::Wreck, icon);
            }
            self.shape_cache.draw_in(canvas, icon, shapes);
            let words = Rect { left: icon.right + 6, right: left + width, ..area };
            self.font.write(canvas, word, words, TextStyle(SMALL_SIZE, Colour::Pale, Align::Left));
            left += width;
        }
    }
}

/// Returns the part of a row that lies between the two sides.
fn middle(row: Rect) -> Rect {
    Rect::new(row.left + (row.width() - MIDDLE_WIDTH) / 2, row.top, MIDDLE_WIDTH, row.height())
}

fn half(row: Rect, side: Side) -> Rect {
    match side {
        Side::One => Rect { right: middle(row).left, ..row },
        Side::Two => Rect { left: middle(row).right, ..row },
    }
}
