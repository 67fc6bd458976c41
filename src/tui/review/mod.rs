//! The review of a finished match: a summary, then each shot with the odds before it.

mod draw;
mod graph;
pub(super) mod worker;

use std::sync::Arc;

use super::{
    Adviser, Flow, Input, Screen,
    frame::Frame,
    inbox::{Post, Report},
    words::name,
};
use crate::{
    advice::{Position, editor::Editor},
    model::{Battle, Contestant, Scene, Side, Viewer},
    player::Level,
    review::{Grade, Review},
    script::record::Record,
    storage::saved::people_here,
};

/// One shot, and what its shooter knew.
struct Moment {
    at: usize,
    before: Battle,
    chances: Vec<f64>,
    /// In 3D, a layer to look at in place of the shot's.
    layer: Option<usize>,
}

pub(crate) struct Reviewer {
    /// The match, with the players' display names.
    battle: Battle,
    /// The side of the person at this machine, if exactly one played.
    own: Option<Side>,
    progress: Arc<worker::Progress>,
    review: Option<Arc<Review>>,
    /// `None` until a shot has been looked at.
    moment: Option<Moment>,
    shows_summary: bool,
    notice: Option<&'static str>,
    post: Post,
    /// The adviser, while it is open on the position before a shot.
    adviser: Option<Box<Adviser>>,
}

/// A copy of `battle` with display names, since a review's sentences take their names from it.
fn renamed(battle: &Battle) -> Battle {
    let scene = Scene::new(battle, Viewer::Revealed);
    let mut renamed = battle.clone();
    for side in Side::BOTH {
        let who = battle.contestant(side);
        renamed.substitute(side, &Contestant::new(&name(&scene, side), who.kind(), who.spec()));
    }
    renamed
}

impl Reviewer {
    /// The match must have ended.
    pub fn new(record: &Record, post: &Post) -> Self {
        let battle = renamed(record.battle());
        let progress = Arc::default();
        worker::start(std::iter::once(battle.clone()), Arc::downgrade(&progress), post);
        let people: Vec<_> = people_here(record).collect();
        let own = people.first().copied().filter(|_| people.len() == 1);
        Self {
            battle,
            own,
            progress,
            review: None,
            moment: None,
            shows_summary: true,
            notice: None,
            post: post.clone(),
            adviser: None,
        }
    }

    pub(super) fn is_of(&self, record: &Record) -> bool {
        self.battle == renamed(record.battle())
    }

    /// The shot on screen.
    fn at(&self) -> Option<usize> {
        self.moment.as_ref().filter(|_| !self.shows_summary).map(|moment| moment.at)
    }

    /// Both sides, with the person's own first.
    fn sides(&self) -> [Side; 2] {
        self.own.map_or(Side::BOTH, |own| [own, own.opponent()])
    }

    /// The shots that the summary numbers, in its order.
    fn costliest<'r>(&self, review: &'r Review) -> impl Iterator<Item = usize> + use<'r> {
        self.sides().into_iter().flat_map(|side| review.player(side).costliest.iter().copied())
    }

    /// The person's own mistakes, or else both sides'. If there are none, the inaccuracies.
    fn mistakes(&self, review: &Review) -> Vec<usize> {
        let as_bad_as = |grade| -> Vec<_> {
            let shots = review.shots().iter().enumerate();
            let own = shots.filter(|(_, shot)| self.own.is_none_or(|own| own == shot.by));
            own.filter(|(_, shot)| shot.grade >= grade).map(|(at, _)| at).collect()
        };
        Some(as_bad_as(Grade::Mistake))
            .filter(|all| !all.is_empty())
            .unwrap_or_else(|| as_bad_as(Grade::Inaccuracy))
    }

    /// The shot that `input` leads to.
    fn destination(&mut self, review: &Review, input: Input) -> Option<usize> {
        let (now, shots) = (self.at(), review.shots());
        let shooter = now.map(|at| shots[at].by).or(self.own);
        let is_theirs = |&at: &usize| shooter.is_none_or(|side| shots[at].by == side);
        let next = now.map_or(0, |at| at + 1);
        match input {
            Input::Arrow(1, _) | Input::Char('l' | ' ') => Some(next),
            Input::Arrow(-1, _) | Input::Char('h') => now?.checked_sub(1),
            Input::Arrow(_, 1) | Input::Char('j') => (next..shots.len()).find(is_theirs),
            Input::Arrow(_, -1) | Input::Char('k') => (0..now?).rfind(is_theirs),
            Input::Home | Input::Char('g') => Some(0),
            Input::End | Input::Char('e') => shots.len().checked_sub(1),
            Input::Pick(at) => Some(at),
            Input::Char(digit @ '1'..='9') => {
                self.costliest(review).nth(digit as usize - '1' as usize)
            }
            Input::Char(key @ ('m' | 'p')) => {
                let all = self.mistakes(review);
                self.notice = all.is_empty().then_some("There is no mistake to go to.");
                match key {
                    'm' => all.iter().find(|&&at| at >= next).or(all.first()).copied(),
                    _ => all.iter().rfind(|&&at| Some(at) < now).or(all.last()).copied(),
                }
            }
            Input::Tab if self.shows_summary => {
                Some(self.moment.as_ref().map_or(0, |moment| moment.at))
            }
            _ => None,
        }
    }

    /// The position that the adviser keeps for a game elsewhere is left alone.
    fn open_adviser(&mut self, review: &Review) {
        let Some(moment) = self.moment.as_ref().filter(|_| !self.shows_summary) else { return };
        let view = moment.before.view(review.shots()[moment.at].by);
        let shots = view.shots_to_call(moment.before.shots_left_in_turn());
        match Position::from_view(view) {
            Ok(position) => {
                let editor = Editor::new(position, Level::Expert, Some(shots));
                self.adviser = Some(Adviser::new(editor, self.post.clone()).into());
            }
            Err(_) => self.notice = Some("The adviser takes fleets of up to 32 crafts."),
        }
    }

    fn change_layer(&mut self, by: isize) {
        let Some(moment) = &mut self.moment else { return };
        let own = self.battle.shots()[moment.at].1.coord().z().unwrap_or(0) as usize;
        let last = self.battle.rules().grid().layers() - 1;
        moment.layer = Some(moment.layer.unwrap_or(own).saturating_add_signed(by).min(last));
    }
}

impl Screen for Reviewer {
    type Outcome = ();

    fn draw(&self, frame: &mut Frame<'_>) {
        match &self.adviser {
            Some(adviser) => adviser.draw(frame),
            None => draw::draw(self, frame),
        }
    }

    #[cfg(test)]
    fn awaits_report(&self) -> bool {
        self.review.is_none() || self.adviser.as_deref().is_some_and(Screen::awaits_report)
    }

    fn receive(&mut self, report: Report) -> Flow<()> {
        match (report, &mut self.adviser) {
            (Report::Reviewed(review), _) if *review.battle() == self.battle => {
                self.review = Some(review)
            }
            (report, Some(adviser)) => {
                let is_closed = adviser.receive(report)?.is_some();
                self.adviser.take_if(|_| is_closed);
            }
            _ => {}
        }
        Ok(None)
    }

    fn handle(&mut self, input: Input) -> Flow<()> {
        if let Some(adviser) = &mut self.adviser {
            let is_closed = adviser.handle(input)?.is_some();
            self.adviser.take_if(|_| is_closed);
            return Ok(None);
        } else if matches!(input, Input::Escape | Input::Char('q')) {
            return Ok(Some(()));
        }
        let Some(review) = self.review.clone() else { return Ok(None) };
        self.notice = None;
        match (self.destination(&review, input).filter(|&at| at < review.shots().len()), input) {
            (Some(at), _) => {
                let before = self.battle.rewound_to(self.battle.move_start(at));
                let chances = review.chances_before(at);
                (self.moment, self.shows_summary) =
                    (Some(Moment { at, before, chances, layer: None }), false);
            }
            (_, Input::Tab | Input::Arrow(-1, _) | Input::Char('h')) => self.shows_summary = true,
            (_, Input::Char('a')) => self.open_adviser(&review),
            (_, Input::Page(by)) => self.change_layer(by as isize),
            (_, Input::Char('[')) => self.change_layer(-1),
            (_, Input::Char(']')) => self.change_layer(1),
            _ => {}
        }
        Ok(None)
    }
}
