//! Painting all that surrounds the boards: names, caption, labels, fleets and legend.

use super::{
    art::{Art, Shape},
    boards,
    canvas::{Canvas, Ink},
    font::{Align, Font, Pen},
    plan::Plan,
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
    plan: &'a Plan,
    font: Font,
    art: Art,
    /// What the canvas has of each side's name and fleet.
    names: BySide<String>,
    afloat: BySide<Option<usize>>,
}

impl<'a> Panels<'a> {
    /// Paints the parts that never change.
    pub fn new(plan: &'a Plan, canvas: &mut Canvas) -> Self {
        let (names, afloat) = Default::default();
        let mut panels = Self { plan, font: Font::new(), art: Art::default(), names, afloat };
        for side in Side::BOTH {
            (0..plan.grid.layers()).for_each(|z| panels.paint_labels(canvas, side, z));
        }
        canvas.fill(plan.divider(), Ink::Sea);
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
            self.paint_verdict(canvas, scene);
        }
    }

    fn paint_name(&mut self, canvas: &mut Canvas, scene: &Scene<'_>, side: Side) {
        let name = std::mem::take(&mut self.font.names(&scene.contestants)[side]);
        if name == self.names[side] {
            return;
        }
        let area = half(self.plan.names(), side);
        let room = area.width() - self.font.width("’s fleet ", NAME_SIZE);
        let title = format!("{}’s fleet", self.font.fitted(&name, NAME_SIZE, room));
        canvas.fill(area, Ink::Night);
        self.font.write(canvas, &title, area, Pen(NAME_SIZE, Ink::White, Align::Centre));
        self.names[side] = name;
    }

    fn paint_count(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let area = middle(self.plan.status());
        let text = format!("Shot {}", scene.shots.len());
        canvas.fill(area, Ink::Night);
        self.font.write(canvas, &text, area, Pen(SMALL_SIZE + 1, Ink::Muted, Align::Centre));
    }

    /// Over each board stands the last shot at it. So a caption can be read for two frames, and a
    /// frame holds a few new letters rather than a whole new line.
    fn paint_caption(&mut self, canvas: &mut Canvas, scene: &Scene<'_>, target: Side) {
        let shooter = target.opponent();
        let area = half(self.plan.status(), target);
        canvas.fill(area, Ink::Night);
        let Some(shot) = scene.waters[target].view.shots().last() else { return };

        let last_cell = self.plan.grid.coord(self.plan.grid.cell_count() - 1).label();
        let news_room =
            self.font.width(&format!(": M{}, Submarine sunk", &last_cell[1..]), STATUS_SIZE);
        let name = self.font.fitted(&self.names[shooter], STATUS_SIZE, area.width() - news_room);
        let usual = self.font.width(&format!("{name}: B4, miss"), STATUS_SIZE);
        let most = self.font.width(&name, STATUS_SIZE) + news_room;
        let left = area.left + ((area.width() - usual) / 2).min(area.width() - most);
        let text = format!("{name}: {}, {}", shot.coord().label(), shot.result().in_words());
        self.font.write(
            canvas,
            &text,
            Rect { left, ..area },
            Pen(STATUS_SIZE, Ink::Foam, Align::Left),
        );
    }

    fn paint_turn(&mut self, canvas: &mut Canvas, shooter: Option<Side>) {
        const ARROW: usize = 12;
        let area = middle(self.plan.names());
        canvas.fill(area, Ink::Night);
        let Some(side) = shooter else { return };
        let (shape, left) = match side {
            Side::One => (Shape::ArrowLeft, area.left),
            Side::Two => (Shape::ArrowRight, area.right - ARROW),
        };
        let arrow = Rect::new(left, area.top + (area.height() - ARROW) / 2, ARROW, ARROW);
        self.art.draw_in(canvas, arrow, &[(shape, Ink::Gold)]);
        self.font.write(canvas, "fires next", area, Pen(SMALL_SIZE + 1, Ink::Muted, Align::Centre));
    }

    /// Takes the legend's place.
    fn paint_verdict(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let area = self.plan.legend();
        let room = area.width() / 4;
        let names = BySide::from_fn(|side| self.font.fitted(&self.names[side], NAME_SIZE, room));
        let (text, ink) = match &scene.outcome {
            Some(Outcome::Won(winner)) => (format!("★ {} wins ★", names[*winner]), Ink::Gold),
            Some(Outcome::Forfeited(loser, _)) => (
                format!("★ {} wins: {} forfeits ★", names[loser.opponent()], names[*loser]),
                Ink::Gold,
            ),
            None => ("The match is unfinished".to_owned(), Ink::Muted),
        };
        canvas.fill(area, ink);
        self.font.write(canvas, &text, area, Pen(NAME_SIZE, Ink::Night, Align::Centre));
    }

    fn paint_fleet(&mut self, canvas: &mut Canvas, scene: &Scene<'_>, side: Side) {
        let view = &scene.waters[side].view;
        if self.afloat[side].replace(view.afloat().len()) == Some(view.afloat().len()) {
            return;
        }
        for (number, crafts) in view.fleet().chunk_by(PartialEq::eq).enumerate() {
            let (kind, area) = (crafts[0], self.plan.fleet_entry(side, number));
            let afloat = view.afloat().iter().filter(|&&afloat| afloat == kind).count();
            let (hull, ink) =
                if afloat == 0 { (Ink::Wreck, Ink::Muted) } else { (Ink::Steel, Ink::White) };
            canvas.fill(area, Ink::Night);
            self.paint_icon(canvas, kind, Rect { right: area.left + 50, ..area }, hull);

            let text = match crafts.len() {
                1 => kind.to_string(),
                _ if afloat == 0 => format!("{kind}s"),
                _ => format!("{kind} ×{afloat}"),
            };
            let words = Rect { left: area.left + 55, ..area };
            self.font.write(canvas, &text, words, Pen(SMALL_SIZE, ink, Align::Left));
            if afloat == 0 {
                let width = self.font.width(&text, SMALL_SIZE).min(words.width());
                canvas.fill(
                    Rect::new(words.left, area.top + area.height() / 2, width, 2),
                    Ink::Wreck,
                );
            }
        }
    }

    /// A small craft at the right of `area`.
    fn paint_icon(&mut self, canvas: &mut Canvas, kind: CraftKind, area: Rect, ink: Ink) {
        let cell = if kind.is_aircraft() { 5 } else { 10 };
        let columns = kind.shape(Orientation::East).map(|(x, _)| x as isize + 1).max().unwrap_or(5);
        let at = (
            area.right as isize - columns * cell,
            (area.top + area.height() / 2) as isize - 5 * cell / 2,
        );
        self.art.draw(canvas, Shape::Hull(kind, Orientation::East), cell as usize, at, ink, area);
    }

    fn paint_labels(&mut self, canvas: &mut Canvas, side: Side, z: usize) {
        let (plan, room) = (self.plan, self.plan.label_room());
        let (layer, cell) = (plan.layer(side, z), plan.cell);
        let pen = |align| Pen(plan.label_size, Ink::Muted, align);
        // Where cells are smaller than their labels, only some get one.
        let every = (plan.label_size - 1).div_ceil(cell);
        let spread = |from: usize, at: usize| from + at * cell + cell / 2 - room / 2;
        for at in (0..plan.grid.side()).step_by(every) {
            let letter = char::from(b'A' + at as u8).to_string();
            let above = Rect::new(spread(layer.left, at), layer.top - room, room, room);
            self.font.write(canvas, &letter, above, pen(Align::Centre));
            let beside = Rect::new(layer.left - room - 6, spread(layer.top, at), room + 3, room);
            self.font.write(canvas, &(at + 1).to_string(), beside, pen(Align::Right));
        }
        if plan.grid.dims == Dims::Three {
            let title = Rect::new(layer.left, layer.top - room - 16, layer.width() + room, 17);
            let text = format!("Layer {}", z + 1);
            self.font.write(canvas, &text, title, Pen(SMALL_SIZE, Ink::Foam, Align::Left));
        }
    }

    fn paint_legend(&mut self, canvas: &mut Canvas) {
        const ICON: usize = 20;
        const GAP: usize = 22;
        let entries = [
            ("unseen", boards::UNSEEN),
            ("miss", boards::MISS),
            ("known water", boards::CLEAR),
            ("hit", boards::HIT),
            ("sunk", boards::SUNK),
            ("last shot", boards::LAST_SHOT),
        ];
        let area = self.plan.legend();
        let widths = entries.map(|(word, _)| ICON + 6 + self.font.width(word, SMALL_SIZE) + GAP);
        let mut left = (area.width() + GAP - widths.iter().sum::<usize>()) / 2;
        canvas.fill(area, Ink::Sea);
        for ((word, shapes), width) in entries.into_iter().zip(widths) {
            let icon = Rect::new(left, area.top + (area.height() - ICON) / 2, ICON, ICON);
            if shapes == boards::SUNK {
                let at = (icon.corner().0 - 2 * ICON as isize, icon.corner().1 - 2 * ICON as isize);
                let boat = Shape::Hull(CraftKind::Boat, Orientation::East);
                self.art.draw(canvas, boat, ICON, at, Ink::Wreck, icon);
            }
            self.art.draw_in(canvas, icon, shapes);
            let words = Rect { left: icon.right + 6, right: left + width, ..area };
            self.font.write(canvas, word, words, Pen(SMALL_SIZE, Ink::Foam, Align::Left));
            left += width;
        }
    }
}

/// The part of a row that belongs to neither side.
fn middle(row: Rect) -> Rect {
    Rect::new(row.left + (row.width() - MIDDLE_WIDTH) / 2, row.top, MIDDLE_WIDTH, row.height())
}

fn half(row: Rect, side: Side) -> Rect {
    match side {
        Side::One => Rect { right: middle(row).left, ..row },
        Side::Two => Rect { left: middle(row).right, ..row },
    }
}
