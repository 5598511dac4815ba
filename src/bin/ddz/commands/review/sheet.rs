//! A review as text: the findings, the players, then every turn.

use console::style;
use ddz::api::review::Found;
use ddz::review::{Bid, FairBid, Grade, Tally, Turn, seat_name};
use ddz::text::Phrase;
use ddz::{Record, say};

use crate::board;
use crate::hidden::estimate;
use crate::language::said;
use crate::printer::{Printer, table};

pub fn game(printer: Printer, found: &Found, number: Option<usize>, brief: bool) -> String {
    let (record, seats) = (&found.record, found.record.hands().len());
    let printer = printer.under(record.rules());
    let mut verdict = shown(number, |it| title(say!("Game {it}", "第 {it} 局")));
    verdict += &format!("{}\n", style(said(&found.summary)).bold());
    verdict.extend(found.findings.iter().map(|finding| format!("\n{}\n", said(finding))));
    let mut parts = vec![verdict, players(found.tallies.iter().copied(), seats)];
    if !brief {
        let hands = record.hands().into_iter().enumerate().map(|(seat, hand)| {
            [said(seat_name(seat, seats) + ':'), hand.map_or("?".into(), |it| printer.hand(it))]
        });
        let kitty = record.kitty().map(|it| [said(say!("kitty:", "底牌:")), printer.hand(it)]);
        parts.push(
            board::rules(record.rules()) + &table(hands.chain(kitty).chain(settings(record))),
        );
        parts.push(headed(found.bids.iter().map(|made| bid(made, seats))));
        parts.push(headed(found.turns.iter().zip(1..).map(|(it, n)| turn(printer, found, it, n))));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n") + if number.is_some() { "\n" } else { "" }
}

/// What the variant adds to the deal.
fn settings(record: &Record) -> impl Iterator<Item = [String; 2]> {
    let seats = record.open_hands().map(|seat| seat_name(seat, record.hands().len()));
    let settings = [
        (say!("handicap:", "让牌:"), shown(Some(record.handicap()).filter(|&it| it > 0), said)),
        (say!("doubles:", "加倍:"), said(Phrase::join(record.stakes().doubles(), " "))),
        (say!("face up:", "明牌:"), said(Phrase::join(seats, " "))),
    ];
    settings.into_iter().filter(|(_, text)| !text.is_empty()).map(|(name, text)| [said(name), text])
}

/// What is known while the hard turns are still being solved.
pub fn so_far(found: &Found) -> String {
    let title = say!(
        "So far, with the hardest turns still to solve:",
        "目前的结论（最难的几手还在计算）："
    );
    let lines = String::from_iter(found.findings.iter().map(|it| format!("  {}\n", said(it))));
    if lines.is_empty() { lines } else { format!("{}\n{lines}\n", style(said(title)).dim()) }
}

pub fn totals(games: usize, tallies: impl IntoIterator<Item = (usize, Tally)>) -> String {
    let table = players(tallies, 3);
    if table.is_empty() {
        table
    } else {
        title(say!("All {games} games", "全部 {games} 局")) + &table
    }
}

fn title(words: Phrase) -> String {
    format!("{}\n", style(said(words)).bold().underlined())
}

/// Each cell with the heading of its column.
type Row = Vec<(Phrase, String)>;

fn players(tallies: impl IntoIterator<Item = (usize, Tally)>, seats: usize) -> String {
    let judged =
        tallies.into_iter().filter(|(_, it)| it.decisions + it.throws > 0 || it.points_lost > 0);
    headed(judged.map(|(seat, tally)| {
        let judged = |count: usize| shown(tally.accuracy(), |_| count.to_string());
        let percent = |rate: f32| format!("{:.1}%", 100.0 * rate);
        let throws = Some(tally.throws).filter(|&throws| throws > 0);
        vec![
            (Phrase::default(), said(seat_name(seat, seats))),
            (say!("choices", "有选择的手数"), judged(tally.decisions)),
            (say!("accuracy", "准确度"), shown(tally.accuracy(), |it| format!("{it:.0}"))),
            (say!("inaccuracies", "欠妥"), judged(tally.inaccuracies)),
            (say!("mistakes", "失误"), judged(tally.mistakes)),
            (say!("blunders", "严重失误"), judged(tally.blunders)),
            (say!("mistake rate", "失误率"), shown(tally.mistake_rate(), percent)),
            (say!("wins thrown", "错过胜机"), shown(throws, said)),
            (
                say!("points lost", "少得的分数"),
                shown(tally.accuracy(), |_| format!("~{:.1}", tally.expected_points_lost)),
            ),
            (
                say!("cost with open hands", "明牌时少得"),
                shown(Some(tally.points_lost).filter(|&it| it > 0), said),
            ),
        ]
    }))
}

fn bid(bid: &Bid, seats: usize) -> Row {
    let words = |made| said(bid.before.words_for(made));
    let faulted = bid.fair.filter(FairBid::is_faulted);
    vec![
        (Phrase::default(), said(seat_name(bid.seat, seats))),
        (say!("bid", "叫分"), words(bid.made)),
        (say!("chance as landlord", "当地主的胜率"), shown(bid.fair, |it| estimate(it.chance))),
        (say!("better", "更好的叫法"), shown(faulted, |fair| words(fair.best))),
        (say!("points given up", "少得的分数"), shown(faulted, |it| format!("~{:.1}", it.loss))),
    ]
}

fn turn(printer: Printer, Found { record, .. }: &Found, turn: &Turn, number: usize) -> Row {
    let is_open = record.hands().iter().all(Option::is_some);
    let winner = turn.winner.map_or_else(|| said(say!("unknown", "未知")), said);
    let faulted = turn.fair.filter(|fair| fair.clear_loss() > 0.0);
    let graded = turn.fair.filter(|fair| fair.fault() > 0.0);
    let better = graded.map(|it| if it.clear_loss() > 0.0 { it.best } else { it.points_best });
    let loss =
        shown(faulted, |fair| format!("{:.0} ± {:.0}", 100.0 * fair.loss, 100.0 * fair.error));
    vec![
        (say!("turn", "手数"), number.to_string()),
        (say!("seat", "座位"), said(seat_name(turn.seat, record.hands().len()))),
        (say!("move", "出牌"), printer.turn(turn.made)),
        (say!("open hands", "明牌谁胜"), if is_open { winner } else { String::new() }),
        (say!("cost", "明牌少得"), shown(turn.points.filter(|it| it.lost > 0), |it| said(it.lost))),
        (say!("chance", "己方胜率"), shown(turn.fair, |fair| estimate(fair.chance))),
        (say!("better", "更好的出法"), shown(better, |it| printer.turn(it))),
        (say!("given up", "少了"), loss),
        (
            say!("points lost", "少得的分数"),
            shown(graded, |fair| format!("~{:.1}", fair.points_lost)),
        ),
        (Phrase::default(), remark(printer, turn)),
    ]
}

fn remark(printer: Printer, turn: &Turn) -> String {
    let grade = turn.grade().filter(|&grade| grade != Grade::Good).map(|grade| match grade {
        Grade::Forced => style(said(grade)).dim().to_string(),
        Grade::Inaccuracy => style(said(grade)).yellow().to_string(),
        _ => style(said(grade)).red().to_string(),
    });
    let winning = turn.winning.map(|winning| printer.turn(winning));
    let threw = winning.map(|it| said(say!("throws the win: {it} wins", "错过胜机：{it} 必胜")));
    said(Phrase::join(grade.into_iter().chain(threw), say!("; ", "；")))
}

fn shown<T>(value: Option<T>, show: impl Fn(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}

/// `rows` under their headings, without the columns that are empty in every row.
fn headed(rows: impl Iterator<Item = Row>) -> String {
    let rows = Vec::from_iter(rows);
    let Some(first) = rows.first() else { return String::new() };
    let used = (0..first.len()).filter(|&at| rows.iter().any(|row| !row[at].1.is_empty()));
    let header = Vec::from_iter(used.clone().map(|at| style(said(&first[at].0)).dim().to_string()));
    let cells = |row: &Row| used.clone().map(|at| row[at].1.clone()).collect();
    table([header].into_iter().chain(rows.iter().map(cells)))
}
