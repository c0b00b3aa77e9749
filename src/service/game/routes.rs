//! The shapes of a Cliquer game's lines: routing them in the time at hand, and saying what went wrong.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::CliquerGame;
use crate::api::{self, BlockedBy, Code, Problem};
use crate::cliquer::strokes::{Contact, Obstacle};
use crate::cliquer::{IllegalMove, Move};
use crate::graph::quote;
use crate::render::layout::Layout;
use crate::render::{Attempt, Drawing, Refusal};
use crate::search::Budget;

/// How long routing may go on when the time is up.
const OVERTIME: Duration = Duration::from_millis(150);
const OUT_OF_TIME: &str = "routing the lines takes longer than time_limit_ms; raise it, or send \
                           each earlier move with its `via`";

/// The time for all the routing of one request, and why some of it was not done. Clones share both.
#[derive(Clone)]
pub struct Router(Arc<Shared>);

struct Shared {
    budget: Budget,
    spent_at: OnceLock<Instant>,
    shortfall: OnceLock<String>,
}

impl Router {
    pub fn new(budget: &Budget) -> Self {
        let (spent_at, shortfall) = Default::default();
        Self(Arc::new(Shared { budget: budget.clone(), spent_at, shortfall }))
    }

    pub fn has_time(&self) -> bool {
        !self.0.budget.is_spent() || self.0.spent_at.get_or_init(Instant::now).elapsed() < OVERTIME
    }

    /// Gives every line of `drawing` its shape, or says why not.
    pub fn finish(&self, drawing: &mut Drawing) -> Result<(), Problem> {
        while !drawing.is_routed() {
            let routed = match self.has_time() {
                true => drawing.route_next().map_err(|reason| reason.to_string()),
                false => Err(OUT_OF_TIME.into()),
            };
            routed.map_err(|reason| Code::TooLarge.because(reason))?;
        }
        Ok(())
    }

    /// For replies that are of use without the routes.
    pub fn finish_or_warn(&self, drawing: &mut Drawing) {
        if let Err(problem) = self.finish(drawing) {
            self.0.shortfall.get_or_init(|| problem.to_string());
        }
    }

    pub fn warning(&self) -> Option<String> {
        self.0.shortfall.get().map(|reason| format!("some moves have no `via`: {reason}"))
    }

    /// Whether more time would have given more routes.
    pub fn was_hurried(&self) -> bool {
        self.0.shortfall.get().is_some_and(|reason| reason == OUT_OF_TIME)
    }
}

impl CliquerGame {
    /// The `index`-th move of `drawing`, with its `via` if the board takes strokes.
    pub(super) fn write_drawn(&self, drawing: &Drawing, index: usize, made: Move) -> api::Move {
        let stroke = drawing.sketch().strokes().get(index).filter(|_| drawing.takes_strokes());
        let via = stroke.map(|stroke| stroke.bends().iter().map(|&bend| bend.into()).collect());
        api::Move { via, ..self.write(made) }
    }

    /// The `index`-th move that was played.
    pub fn write_played(&self, index: usize) -> api::Move {
        self.write_drawn(&self.drawing, index, self.played[index].resolved)
    }

    /// Moves that the service proposes, to be played one after another from this position.
    pub fn write_line(&self, line: &[Move]) -> Vec<api::Move> {
        if !self.drawing.takes_strokes() {
            return line.iter().map(|&next| self.write(next)).collect();
        }
        let mut drawing = self.drawing.clone();
        for &next in line {
            drawing.play(&next.into()).expect("a proposed move is legal");
        }
        self.router.finish_or_warn(&mut drawing);
        let indices = self.played.len()..;
        line.iter()
            .zip(indices)
            .map(|(&next, index)| self.write_drawn(&drawing, index, next))
            .collect()
    }

    /// The game with every line drawn, on default points if the board has none.
    pub fn drawn(&self) -> Result<Drawing, Problem> {
        let mut drawing = self.drawing.clone();
        self.router.finish(&mut drawing).map_err(|problem| problem.under("moves"))?;
        Ok(drawing)
    }

    pub fn layout(&self) -> Result<Layout, Problem> {
        Ok(Layout::of_sketch(self.drawn()?.sketch()))
    }

    pub(super) fn refuse(&self, attempt: &Attempt, refusal: Refusal) -> Problem {
        let name = |dot: usize| quote(self.labels[dot].as_ref());
        let line = format!("the line {}", attempt.edge.map(name).join("-"));
        match refusal {
            Refusal::Illegal(illegal) => {
                let is_ambiguous = matches!(illegal, IllegalMove::Ambiguous { .. });
                let code = if is_ambiguous { Code::AmbiguousMove } else { Code::IllegalMove };
                code.because(illegal.explain(&attempt.without_via(), name))
            }
            Refusal::Blocked(contact) => self.blocked(&line, attempt.edge, contact),
            Refusal::Disagrees(made) => {
                let api::Move { after, left, .. } = self.write(made);
                let [after, left] = [serde_json::json!(after), serde_json::json!(left)];
                Code::IllegalMove.because(format!(
                    "{line} does not run as its `after` or `left` says: its `via` gives `after` \
                     {after} and `left` {left}; give those, or leave both out"
                ))
            }
            Refusal::NoPoints => Code::IllegalMove.because(format!(
                "{line} has a `via`, but dots:N has no points for it to run between; use convex:N, \
                 lattice:RxC or a list of points (\"layout\": true gives some), or give `after` and `left`"
            )),
            Refusal::NotStraight => Code::IllegalMove.because(format!(
                "{line} has bends under `via`, but this game's lines are straight; leave `via` out"
            )),
            Refusal::Undrawable(reason) => Code::TooLarge.because(reason.to_string()),
        }
    }

    fn blocked(&self, line: &str, own: [usize; 2], Contact { at, obstacle }: Contact) -> Problem {
        let label = |dot: usize| self.labels[dot].clone();
        let name = |dot: usize| quote(self.labels[dot].as_ref());
        let (kind, dot, edge, fault) = match obstacle {
            Obstacle::Dot(dot) => {
                (api::Obstacle::Dot, Some(dot), None, format!("pass through dot {}", name(dot)))
            }
            Obstacle::Line(edge) => {
                let fault = format!("cross or touch the line {}", edge.map(name).join("-"));
                (api::Obstacle::Line, None, Some(edge), fault)
            }
            Obstacle::Itself => {
                (api::Obstacle::Itself, None, Some(own), "cross or touch itself".into())
            }
        };
        let blocked_by =
            BlockedBy { kind, dot: dot.map(label), edge: edge.map(|ends| ends.map(label)) };
        let mut problem = Code::IllegalMove.because(format!(
            "{line} would {fault} at {}; a line may touch nothing but its own two dots",
            serde_json::json!(at)
        ));
        (problem.0.at, problem.0.blocked_by) = (Some(at), Some(blocked_by));
        problem
    }
}
