//! What a table or a JSON object may call a puzzle and its name, best first.

#[rustfmt::skip]
pub(super) const PUZZLE_HEADINGS: [&str; 15] = [
    "puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "problem", "problems",
    "unsolved", "givens", "clues", "grid", "grids", "board", "sudoku",
];
pub(super) const NAME_HEADINGS: [&str; 3] = ["name", "title", "id"];
