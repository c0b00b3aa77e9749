//! A Cliquer position in the caller's labels.

use super::{replay, require_game, some_of};
use crate::api::{self, Code, Label, Problem, Request};
use crate::cliquer::geometry::Point;
use crate::cliquer::{
    Board, Dots, IllegalMove, InvalidBoard, InvalidSetup, Lines, MIN_PLAYERS, Move, Played,
    Position,
};
use crate::graph::{self, formats, quote};
use crate::service::Run;

#[derive(Clone)]
pub struct CliquerGame {
    pub position: Position,
    pub played: Vec<Played>,
    pub labels: Vec<Label>,
    pub warnings: Vec<String>,
}

impl CliquerGame {
    pub fn new(run: &Run) -> Result<Self, Problem> {
        let Request { board, lines, players, moves, .. } = run.request;
        require_game(run.request, api::Game::Cliquer)?;
        let (board, labels, warnings) = read_board(board)?;
        let lines =
            if *lines == Some(api::Lines::Straight) { Lines::Straight } else { Lines::Curved };
        let position = Position::new(&board, lines, players.unwrap_or(MIN_PLAYERS))?;
        let labels = check_labels(labels, board.dot_count())?;
        let mut game = Self { position, played: Vec::new(), labels, warnings };
        replay(moves, |given| game.play(given))?;
        Ok(game)
    }

    /// Makes a move as the caller wrote it. An illegal one changes nothing.
    pub fn play(&mut self, given: &api::Move) -> Result<(), Problem> {
        let attempt = self.read(given)?;
        let played = self.position.play(attempt).map_err(|illegal| {
            let is_ambiguous = matches!(illegal, IllegalMove::Ambiguous { .. });
            let code = if is_ambiguous { Code::AmbiguousMove } else { Code::IllegalMove };
            code.because(illegal.explain(&attempt, |dot| quote(self.labels[dot].as_ref())))
        })?;
        self.played.push(played);
        Ok(())
    }

    /// A move in the caller's labels, as lists of moves give it.
    pub fn write(&self, legal: Move) -> api::Move {
        let label = |dot: usize| self.labels[dot].clone();
        api::Move {
            edge: Some(legal.edge.map(label)),
            after: legal.after.map(|after| after.map(|corner| corner.map(label))),
            left: legal.after.map(|_| self.names(legal.left)),
            ..Default::default()
        }
    }

    /// Moves that the service proposes, to be played one after another from this position.
    pub fn write_line(&self, line: &[Move]) -> Vec<api::Move> {
        line.iter().map(|&next| self.write(next)).collect()
    }

    /// One move that the service proposes.
    pub fn propose(&self, next: Move) -> Option<api::Move> {
        self.write_line(&[next]).pop()
    }

    pub fn names(&self, dots: Dots) -> Vec<Label> {
        dots.iter().map(|dot| self.labels[dot].clone()).collect()
    }

    fn read(&self, given: &api::Move) -> Result<Move, Problem> {
        let (Some([from, to]), None, None) = (&given.edge, &given.vertex, given.color) else {
            return Err(given.misshapen(r#"{"edge": ["1", "2"]}"#));
        };
        let corner = |end: &Option<Label>| end.as_ref().map(|label| self.dot(label)).transpose();
        let after = |[a, b]: &[Option<Label>; 2]| Ok::<_, Problem>([corner(a)?, corner(b)?]);
        Ok(Move {
            edge: [self.dot(from)?, self.dot(to)?],
            after: given.after.as_ref().map(after).transpose()?,
            left: given
                .left
                .iter()
                .flatten()
                .map(|label| self.dot(label))
                .collect::<Result<_, _>>()?,
        })
    }

    fn dot(&self, label: &Label) -> Result<usize, Problem> {
        self.labels.iter().position(|known| known == label).ok_or_else(|| {
            let (label, known) = (quote(label.as_ref()), some_of(&self.labels));
            Code::IllegalMove.because(format!("the board has no dot {label}; it has {known}"))
        })
    }
}

/// The board, its labels if any were given, and warnings.
fn read_board(given: &api::Board) -> Result<(Board, Vec<Label>, Vec<String>), Problem> {
    match given {
        api::Board::Name(name) => Ok((Board::named(name)?, Vec::new(), Vec::new())),
        api::Board::Points { points, labels } => Ok((place(points)?, labels.clone(), Vec::new())),
        api::Board::File { text, format } => {
            let file = formats::read_points(&text.0, *format)?;
            let labels = file.labels.into_iter().map(Label::from).collect();
            Ok((place(&file.points)?, labels, file.warnings))
        }
        api::Board::Graph { .. } => Err(Code::InvalidBoard
            .because("Cliquer is played on dots:N, convex:N, lattice:RxC or points, not on a graph")
            .under("board")),
    }
}

fn place(points: &[[f64; 2]]) -> Result<Board, Problem> {
    let point = |(index, &[x, y]): (usize, &[f64; 2])| {
        let refuse =
            |error: String| Code::TooLarge.because(error).under(format!("board/points/{index}"));
        Point::new(x, y).map_err(|error| refuse(error.to_string()))
    };
    Ok(Board::at(points.iter().enumerate().map(point).collect::<Result<_, _>>()?)?)
}

fn check_labels(labels: Vec<Label>, count: usize) -> Result<Vec<Label>, Problem> {
    if labels.is_empty() {
        return Ok((1..=count).map(|number| number.to_string().into()).collect());
    }
    if labels.len() != count {
        let detail = format!("there are {} labels for {count} points; give one each", labels.len());
        return Err(Code::InvalidBoard.because(detail).under("board/labels"));
    }
    // A dot's label obeys the same rules as a vertex's.
    graph::Board::from_lists(&labels, &[]).map_err(|mut error| {
        error.pointer = error.pointer.map(|pointer| pointer.replace("vertices", "labels"));
        error.message = error.message.replacen("vertex", "label", 1);
        error
    })?;
    Ok(labels)
}

impl From<InvalidBoard> for Problem {
    fn from(error: InvalidBoard) -> Self {
        let detail: String = error.to_string().chars().take(300).collect();
        match error {
            InvalidBoard::TooManyDots(_) => Code::TooLarge.because(detail).under("board"),
            InvalidBoard::SamePlace { second, .. } => {
                Code::InvalidBoard.because(detail).under(format!("board/points/{second}"))
            }
            _ => Code::InvalidBoard.because(detail).under("board"),
        }
    }
}

impl From<InvalidSetup> for Problem {
    fn from(error: InvalidSetup) -> Self {
        match error {
            InvalidSetup::NoPoints => Code::InvalidBoard.because(error.to_string()).under("board"),
            _ => Code::InvalidRequest.because(error.to_string()).under("players"),
        }
    }
}
