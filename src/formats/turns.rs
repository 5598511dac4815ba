//! Reads a move, or a list of turns before it is known who holds what.

use super::numbering::{self, Start};
use crate::cards::Notation;
use crate::game::{HistoryError, IllegalMove, Move, Position, SeatView};
use crate::rules::{Play, Rules};

const PASS_WORDS: [&str; 7] = ["pass", "p", "过", "過", "不出", "不要", "要不起"];
const SEPARATORS: [char; 10] = [',', '，', '、', ';', '；', '|', '/', '\t', '\n', '→'];
pub(crate) const COLONS: [char; 2] = [':', '：'];
/// The DouZero paper's `D` is the peasant who plays after the landlord.
const LABELS: [(&str, usize); 8] = [
    ("L", 0),
    ("D", 1),
    ("U", 2),
    ("地主", 0),
    ("下家", 1),
    ("上家", 2),
    ("地主下家", 1),
    ("地主上家", 2),
];

/// Cuts a list of moves into one text for each turn.
///
/// Spaces part the moves, unless commas, semicolons, bars, slashes, tabs or line ends do. Then a
/// move may hold spaces, and an empty field is a pass. Brackets keep a move together. A
/// line's list number is dropped.
///
/// ```
/// assert_eq!(ddz::split_moves("33 pass QQ"), ["33", "pass", "QQ"]);
/// assert_eq!(ddz::split_moves("10 10, , [12, 12]"), ["10 10", "", "[12, 12]"]);
/// assert_eq!(ddz::split_moves("1. 33\n2. 过"), ["33", "过"]);
/// ```
pub fn split_moves(text: &str) -> Vec<&str> {
    let lines = text.lines().map(|line| unnumbered(line.trim())).filter(|line| !line.is_empty());
    let lines: Vec<&str> = lines.collect();
    let mut fields = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        // A list that is wrapped after a separator has no empty field there.
        let wrapped = line.strip_suffix(SEPARATORS).filter(|_| number + 1 < lines.len());
        fields.extend(cut(wrapped.unwrap_or(line), |symbol| SEPARATORS.contains(&symbol)));
    }
    // A pass beside other words shows that spaces part moves too, as in a round to a line.
    let has_inner_pass = |field: &&str| {
        let words = words(field);
        words.len() > 1 && words.into_iter().any(|word| is_pass(labelled(word).1))
    };
    if fields.len() == 1 || fields.iter().any(has_inner_pass) {
        let moves = |field| if str::is_empty(field) { vec![field] } else { words(field) };
        return fields.into_iter().flat_map(moves).collect();
    }
    fields
}

/// `line` without a list number such as `2.`. Other marks may follow a move as well.
fn unnumbered(line: &str) -> &str {
    let after = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    match numbering::start(line) {
        Start::Number(_, rest) if after.starts_with(['.', ')']) && !rest.is_empty() => rest,
        _ => line,
    }
}

fn words(text: &str) -> Vec<&str> {
    cut(text, char::is_whitespace).filter(|word| !word.is_empty()).collect()
}

/// Splits outside brackets, and not at a space after a label.
fn cut(text: &str, parts: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let (mut depth, mut after_label) = (0_usize, false);
    let pieces = text.split(move |symbol| {
        match symbol {
            '[' | '(' => depth += 1,
            ']' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        after_label = COLONS.contains(&symbol) || after_label && symbol == ' ';
        depth == 0 && !after_label && parts(symbol)
    });
    pieces.map(str::trim)
}

/// The seat that a label such as `L:` names, and what follows it.
pub(crate) fn labelled(text: &str) -> (Option<usize>, &str) {
    let seat = |label: &str| LABELS.iter().find(|it| it.0.eq_ignore_ascii_case(label.trim()));
    match text.split_once(COLONS).and_then(|(label, rest)| Some((seat(label)?.1, rest))) {
        Some((seat, rest)) => (Some(seat), rest.trim()),
        None => (None, text),
    }
}

impl Position {
    /// Reads a legal move: cards in any notation, what [`Move::spell`] writes, or a pass
    /// (`pass`, `p`, `过`, `不出`, `不要`, `要不起`).
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        self.parse_move_in(text, Notation::default())
    }

    /// As [`parse_move`](Self::parse_move), for a position that was written in `notation`.
    pub fn parse_move_in(&self, text: &str, notation: Notation) -> Result<Move, IllegalMove> {
        if Move::is_pass_word(text) {
            return self.allows(Move::Pass);
        }
        let readings = self.rules().parse_readings(text, notation)?;
        self.first_legal(readings[0].cards(), readings.into_iter())
    }
}

impl SeatView {
    /// Reads a legal move of the seat, as [`Position::parse_move`] does.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        self.state().with_mover_holding(self.hand()).parse_move(text)
    }
}

impl Move {
    pub(crate) fn is_pass_word(text: &str) -> bool {
        PASS_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text.trim()))
    }
}

pub(crate) fn is_pass(text: &str) -> bool {
    matches!(text.trim(), "" | "[]") || Move::is_pass_word(text)
}

/// The notation of the moves in `texts` and of the cards in `others`.
pub(crate) fn notation_of<'a>(
    texts: &'a [String],
    others: impl IntoIterator<Item = &'a String>,
) -> Notation {
    let moves = texts.iter().map(|text| labelled(text).1).filter(|text| !is_pass(text));
    Notation::of(moves.chain(others.into_iter().map(String::as_str)))
}

/// Reads successive turns from `start`, or else from the first lead of a whole deal. It stops at
/// the first text that is no move, and gives the error beside the turns before it, since one of
/// those may be impossible too.
pub(crate) fn read_turns(
    rules: Rules,
    notation: Notation,
    start: Option<Position>,
    texts: &[String],
) -> (Vec<Move>, Result<(), HistoryError>) {
    let (seats, first) = start.map_or((3, 0), |start| (start.hands().len(), start.turn()));
    let passes = |by| (first + seats - 1 - by) % seats;
    let table = start.and_then(|start| start.table().zip(start.table_by().map(passes)));
    let mut turns = Vec::new();
    let read = texts.iter().try_for_each(|text| {
        let ((label, text), mover) = (labelled(text), (first + turns.len()) % seats);
        if let Some(given) = label.filter(|&given| given != mover) {
            return Err(HistoryError::WrongSeat { given, mover }.at_turn(turns.len()));
        }
        let readings =
            if is_pass(text) { Ok(Vec::new()) } else { rules.parse_readings(text, notation) };
        let at_turn = |cause| HistoryError::from(IllegalMove::from(cause)).at_turn(turns.len());
        turns.push(readings.map_err(at_turn)?);
        Ok(())
    });
    (choose_readings(seats, table, turns), read)
}

/// Of each turn's readings, of which a pass has none, takes the first that fits the whole trick.
/// `table` is the play to beat, and how many have passed on it.
fn choose_readings(
    seats: usize,
    mut table: Option<(Play, usize)>,
    mut turns: Vec<Vec<Play>>,
) -> Vec<Move> {
    for turn in (0..turns.len()).rev() {
        let (this, later) = turns[turn..].split_at_mut(1);
        if let Some(answers) = later.iter().take(seats - 1).find(|readings| !readings.is_empty()) {
            this[0].sort_by_key(|&play| !answers.iter().any(|answer| answer.beats(play)));
        }
    }
    let choose = |readings: Vec<Play>| {
        let fits = |play: &&Play| table.is_none_or(|(table, _)| play.beats(table));
        let play = readings.iter().find(fits).or(readings.first()).copied();
        let passed = table.map(|(play, passes)| (play, passes + 1));
        table = play.map(|play| (play, 0)).or(passed.filter(|&(_, passes)| passes + 1 < seats));
        play.map_or(Move::Pass, Move::Play)
    };
    turns.into_iter().map(choose).collect()
}
