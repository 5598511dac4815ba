//! Open-hand positions, lines and strategies as text, for `solve`, `verify` and `play`.

use console::{measure_text_width, style};
use ddz::analysis::{Line, Tree, Turn};
use ddz::solve::{Bounds, Goal, Verdict};
use ddz::text::Phrase;
use ddz::{Move, Position, Rules, Side, say};

use crate::language::said;
use crate::printer::{Printer, count, pad, table};

/// `seat 1`.
pub fn seat(seat: usize) -> String {
    said(say!("seat {seat}", "座位 {seat}"))
}

/// What the player at `own` calls `seat`: `You`, `Landlord`, `Partner`.
pub fn seat_seen_from(own: usize, seats: usize, seat: usize) -> String {
    said(match (own, seat) {
        _ if seat == own => say!("You", "你"),
        _ if seats == 2 => say!("Opponent", "对手"),
        (0, 1) => say!("Peasant 1", "下家"),
        (0, _) => say!("Peasant 2", "上家"),
        (_, 0) => say!("Landlord", "地主"),
        _ => say!("Partner", "队友"),
    })
}

/// `landlord`, `peasant` or `peasants`.
fn side(side: Side, seats: usize) -> String {
    let name = said(side);
    if seats == 2 { name.trim_end_matches('s').to_owned() } else { name }
}

/// `a win for the landlord`.
pub fn win_for(winner: Side, position: &Position) -> Phrase {
    let side = side(winner, position.hands().len());
    say!("a win for the {side}", "{side}胜")
}

/// The size of a proof.
pub fn positions(size: usize) -> Phrase {
    count(size, say!("position", "个局面"))
}

/// The rules unless they are the standard ones, each hand, and the play to beat.
pub fn position(printer: Printer, position: &Position) -> String {
    let name = |number| {
        let role = side(Side::of(number), 2);
        said(say!("Seat {number} ({role})", "座位 {number} ({role})"))
    };
    terms(position) + &hands(printer, position, name)
}

/// The rules and the handicap, as far as they are not the usual ones.
pub fn terms(position: &Position) -> String {
    rules(position.rules())
        + &match position.handicap() {
            0 => String::new(),
            cards => said(say!(
                "Handicap: the peasant is out at {cards} or fewer\n",
                "让牌: 农民剩 {cards}或更少就算出完\n",
                cards = count(cards, say!("card", "张"))
            )),
        }
}

/// `Margin: +3`, or `Points: from +1 to +4` while that is all that is proved.
pub fn value(goal: Goal, bounds: Bounds) -> Phrase {
    let name =
        if goal == Goal::Margin { say!("Margin", "余牌") } else { say!("Points", "得分") };
    name + ": " + range(bounds)
}

pub fn range(bounds @ Bounds { least, most }: Bounds) -> Phrase {
    match bounds.value() {
        Some(value) => say!("{value:+}", "{value:+}"),
        None => say!("from {least:+} to {most:+}", "{least:+} 到 {most:+} 之间"),
    }
}

/// Every move after its verdict and its value, the best first.
pub fn values(printer: Printer, moves: &[(Move, Bounds)]) -> String {
    let mut moves = moves.to_vec();
    moves.sort_by_key(|(_, bounds)| (-bounds.least, -bounds.most));
    let row = |(chosen, it): (_, Bounds)| {
        [verdict(it.verdict()), said(range(it)), printer.named_turn(chosen)]
    };
    table(moves.into_iter().map(row))
}

/// Each hand under the name of its seat, and the play to beat.
pub fn hands(printer: Printer, position: &Position, name: impl Fn(usize) -> String) -> String {
    let seats = 0..position.hands().len();
    let width = seats.map(|seat| measure_text_width(&name(seat))).max().unwrap_or(0);
    let hands = position.hands().iter().enumerate();
    let mut text: String =
        hands.map(|(seat, &hand)| printer.hand_line(pad(&name(seat), width), hand)).collect();
    if let (Some(play), Some(by)) = (position.table(), position.table_by()) {
        let (label, play) = (
            pad(&said(say!("Table", "桌面")), width),
            printer.under(position.rules()).named_play(play),
        );
        let by = name(by).to_lowercase();
        text += &said(say!("{label}: {play}, from {by}\n", "{label}: {play}, 来自{by}\n"));
    }
    text
}

/// A line naming the rules, or nothing for the standard ones.
pub fn rules(rules: Rules) -> String {
    if rules == Rules::STANDARD {
        return String::new();
    }
    let recipe = rules.recipe();
    said(say!("Rules: {recipe}\n", "规则: {recipe}\n"))
}

/// `win`, `lose` or `unknown`, in colour.
pub fn verdict(verdict: Verdict) -> String {
    let word = style(said(verdict));
    let word = match verdict {
        Verdict::Win => word.green(),
        Verdict::Lose => word.red(),
        Verdict::Unknown => word.yellow(),
    };
    word.bold().to_string()
}

/// Every move after its verdict, the winning ones first.
pub fn outcomes(printer: Printer, moves: &[(Move, Verdict)]) -> String {
    let order = [Verdict::Win, Verdict::Unknown, Verdict::Lose];
    let sorted = order.iter().flat_map(|wanted| moves.iter().filter(move |it| it.1 == *wanted));
    table(sorted.map(|&(chosen, outcome)| [verdict(outcome), printer.named_turn(chosen)]))
}

/// A line as a score sheet: a column for each seat and a row for each round.
pub fn line(printer: Printer, line: &Line, seats: usize, name: impl Fn(usize) -> String) -> String {
    let mut cells: Vec<String> =
        (0..seats).map(|seat| style(name(seat)).dim().to_string()).collect();
    cells.resize(seats + line.turns.first().map_or(0, |turn| turn.seat), String::new());
    cells.extend(line.turns.iter().map(|turn| printer.turn(turn.chosen)));
    let mut text = table(cells.chunks(seats));
    if line.winner.is_none() {
        text += &cut_short();
    }
    text
}

/// A strategy as an outline.
pub fn tree(printer: Printer, tree: &Tree, name: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for branch in &tree.branches {
        let Turn { seat, chosen, .. } = branch.turn;
        let indent = "  ".repeat(branch.depth + 1);
        let end =
            if branch.ends_game { said(say!(" (out)", "（出完）")) } else { String::new() };
        text += &format!("{indent}{}: {}{end}\n", style(name(seat)).dim(), printer.turn(chosen));
    }
    if !tree.complete {
        text += &cut_short();
    }
    text
}

fn cut_short() -> String {
    said(say!("  … cut short\n", "  ……未显示完\n"))
}
