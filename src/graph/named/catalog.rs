//! Every board name: how it is written, what it means, and which sizes it takes.

use super::{Family, Piece};

/// One way to name a board.
pub struct BoardName {
    /// How it is written, such as `grid:RxC`.
    pub pattern: &'static str,
    /// The graph and how its vertices are numbered.
    pub description: &'static str,
    /// The sizes allowed, in words; empty where there is nothing to say.
    pub sizes: &'static str,
    pub example: &'static str,
    pub(super) reading: Reading,
}

pub(super) enum Reading {
    /// Gives the family for these sizes, if they are allowed.
    Sizes(fn(&[usize]) -> Option<Family>),
    Graph6,
    Sparse6,
}

impl BoardName {
    /// The part before the colon.
    pub fn name(&self) -> &'static str {
        self.pattern.split_once(':').map_or(self.pattern, |(name, _)| name)
    }
}

pub static CATALOG: &[BoardName] = &[
    BoardName {
        pattern: "path:N",
        description: "A path, numbered in order.",
        sizes: "N at least 0",
        example: "path:7",
        reading: Reading::Sizes(|sizes| one(sizes, 0).map(Family::Path)),
    },
    BoardName {
        pattern: "cycle:N",
        description: "A cycle, numbered in order.",
        sizes: "N at least 3",
        example: "cycle:8",
        reading: Reading::Sizes(|sizes| one(sizes, 3).map(Family::Cycle)),
    },
    BoardName {
        pattern: "complete:N",
        description: "N vertices, each joined to all the others.",
        sizes: "N at least 0",
        example: "complete:5",
        reading: Reading::Sizes(|sizes| one(sizes, 0).map(Family::Complete)),
    },
    BoardName {
        pattern: "star:N",
        description: "The hub 1 with N leaves.",
        sizes: "N at least 0",
        example: "star:5",
        reading: Reading::Sizes(|sizes| one(sizes, 0).map(Family::Star)),
    },
    BoardName {
        pattern: "wheel:N",
        description: "The hub 1 joined to a cycle of N rim vertices.",
        sizes: "N at least 3",
        example: "wheel:6",
        reading: Reading::Sizes(|sizes| one(sizes, 3).map(Family::Wheel)),
    },
    BoardName {
        pattern: "caterpillar:A,B,...",
        description: "A path with A, B, ... leaves on its vertices: the spine first, then the \
                      leaves in spine order.",
        sizes: "a number of leaves for each spine vertex",
        example: "caterpillar:3,2,2,3",
        reading: Reading::Sizes(|leaves| {
            (!leaves.is_empty()).then(|| Family::Caterpillar(leaves.to_vec()))
        }),
    },
    BoardName {
        pattern: "grid:RxC",
        description: "R rows of C vertices, row by row, each joined to those beside, above and \
                      below it.",
        sizes: "R and C at least 1",
        example: "grid:3x4",
        reading: Reading::Sizes(|sizes| two(sizes, 1).map(|(r, c)| Family::Grid(r, c))),
    },
    BoardName {
        pattern: "torus:RxC",
        description: "A grid whose rows and columns wrap round, row by row.",
        sizes: "R and C at least 3",
        example: "torus:3x4",
        reading: Reading::Sizes(|sizes| two(sizes, 3).map(|(r, c)| Family::Torus(r, c))),
    },
    BoardName {
        pattern: "queen:RxC",
        description: "The squares of a chessboard, row by row, joined by a queen's moves.",
        sizes: "R and C at least 1",
        example: "queen:4x4",
        reading: Reading::Sizes(|sizes| chess(Piece::Queen, sizes)),
    },
    BoardName {
        pattern: "king:RxC",
        description: "The squares of a chessboard, row by row, joined by a king's moves.",
        sizes: "R and C at least 1",
        example: "king:3x4",
        reading: Reading::Sizes(|sizes| chess(Piece::King, sizes)),
    },
    BoardName {
        pattern: "knight:RxC",
        description: "The squares of a chessboard, row by row, joined by a knight's moves.",
        sizes: "R and C at least 1",
        example: "knight:3x4",
        reading: Reading::Sizes(|sizes| chess(Piece::Knight, sizes)),
    },
    BoardName {
        pattern: "complete-bipartite:AxB",
        description: "A vertices, each joined to all of the B that follow.",
        sizes: "A and B at least 1",
        example: "complete-bipartite:3x4",
        reading: Reading::Sizes(|sizes| {
            two(sizes, 1).map(|(a, b)| Family::CompleteBipartite(a, b))
        }),
    },
    BoardName {
        pattern: "crown:N",
        description: "complete-bipartite:NxN less the edges from i to N+i.",
        sizes: "N at least 1",
        example: "crown:4",
        reading: Reading::Sizes(|sizes| one(sizes, 1).map(Family::Crown)),
    },
    BoardName {
        pattern: "hypercube:D",
        description: "Vertex i is the D bits of i-1, joined to those that differ in one bit.",
        sizes: "D at least 0",
        example: "hypercube:4",
        reading: Reading::Sizes(|sizes| one(sizes, 0).map(Family::Hypercube)),
    },
    BoardName {
        pattern: "cube",
        description: "hypercube:3.",
        sizes: "",
        example: "cube",
        reading: Reading::Sizes(|sizes| sizes.is_empty().then_some(Family::Hypercube(3))),
    },
    BoardName {
        pattern: "generalized-petersen:N,K",
        description: "The outer cycle 1..N, a spoke from each i to N+i, and each inner vertex \
                      joined to the one K further on.",
        sizes: "K at least 1 and N more than twice K",
        example: "generalized-petersen:7,2",
        reading: Reading::Sizes(|sizes| match *sizes {
            [n, k] if k >= 1 && k < n.div_ceil(2) => Some(Family::GeneralizedPetersen(n, k)),
            _ => None,
        }),
    },
    BoardName {
        pattern: "petersen",
        description: "generalized-petersen:5,2.",
        sizes: "",
        example: "petersen",
        reading: Reading::Sizes(|sizes| {
            sizes.is_empty().then_some(Family::GeneralizedPetersen(5, 2))
        }),
    },
    BoardName {
        pattern: "dodecahedron",
        description: "generalized-petersen:10,2.",
        sizes: "",
        example: "dodecahedron",
        reading: Reading::Sizes(|sizes| {
            sizes.is_empty().then_some(Family::GeneralizedPetersen(10, 2))
        }),
    },
    BoardName {
        pattern: "tetrahedron",
        description: "Four vertices, each joined to all the others.",
        sizes: "",
        example: "tetrahedron",
        reading: Reading::Sizes(|sizes| sizes.is_empty().then_some(Family::Tetrahedron)),
    },
    BoardName {
        pattern: "octahedron",
        description: "Six vertices; i is joined to all but its opposite, 7-i.",
        sizes: "",
        example: "octahedron",
        reading: Reading::Sizes(|sizes| sizes.is_empty().then_some(Family::Octahedron)),
    },
    BoardName {
        pattern: "icosahedron",
        description: "The pole 1, the rings 2..6 and 7..11, and the pole 12; i is opposite 13-i.",
        sizes: "",
        example: "icosahedron",
        reading: Reading::Sizes(|sizes| sizes.is_empty().then_some(Family::Icosahedron)),
    },
    BoardName {
        pattern: "graph6:STRING",
        description: "Any graph in nauty's graph6 code. Vertices count from 0.",
        sizes: "",
        example: "graph6:DQc",
        reading: Reading::Graph6,
    },
    BoardName {
        pattern: "sparse6:STRING",
        description: "Any graph in nauty's sparse6 code, with or without its own colon. Vertices \
                      count from 0.",
        sizes: "",
        example: "sparse6:Fa@x^",
        reading: Reading::Sparse6,
    },
];

fn one(sizes: &[usize], least: usize) -> Option<usize> {
    match *sizes {
        [size] if size >= least => Some(size),
        _ => None,
    }
}

/// Two sizes, or one that stands for both.
fn two(sizes: &[usize], least: usize) -> Option<(usize, usize)> {
    match *sizes {
        [a, b] if a.min(b) >= least => Some((a, b)),
        _ => one(sizes, least).map(|size| (size, size)),
    }
}

fn chess(piece: Piece, sizes: &[usize]) -> Option<Family> {
    two(sizes, 1).map(|(rows, columns)| Family::Chess(piece, rows, columns))
}
