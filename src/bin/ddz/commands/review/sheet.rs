//! A review as text: the findings, the players, then every turn.

use console::style;
use ddz::review::{FairBid, Grade, Review, Tally, Turn, seat_name};

use crate::board;
use crate::hidden::estimate;
use crate::printer::Printer;

pub fn game(printer: Printer, review: &Review, number: Option<usize>, brief: bool) -> String {
    let record = review.record();
    let title = number.map(|it| printer.pick(format!("Game {it}"), format!("第 {it} 局")));
    let title = title.map(|title| format!("{}\n", style(title).bold().underlined()));
    let mut parts = vec![title.unwrap_or_default() + &findings(printer, review)];
    let tallies = review.seats().map(|seat| (name(printer, review, seat), review.tally(seat)));
    parts.push(players(printer, tallies.collect()));
    if !brief {
        let hands = record.hands().into_iter().enumerate().map(|(seat, hand)| {
            let cards = hand.map_or_else(|| "?".to_owned(), |hand| printer.hand(hand));
            vec![name(printer, review, seat) + ":", cards]
        });
        let kitty =
            record.kitty().map(|it| vec![printer.pick("kitty:", "底牌:").into(), printer.hand(it)]);
        parts.push(board::rules(record.rules()) + &columns(hands.chain(kitty).collect()));
        parts.extend([bids(printer, review), turns(printer, review)]);
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n") + if number.is_some() { "\n" } else { "" }
}

/// What is known while the hard turns are still being solved.
pub fn so_far(printer: Printer, review: &Review) -> String {
    let title = printer.pick(
        "So far, with the hardest turns still to solve:",
        "目前的结论（最难的几手还在计算）：",
    );
    let lines =
        review.findings().into_iter().map(|finding| format!("  {}\n", printer.say(finding)));
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("{}\n{lines}\n", style(title).dim()) }
}

pub fn totals(printer: Printer, games: usize, tallies: &[Option<Tally>]) -> String {
    let title = printer.pick(format!("All {games} games"), format!("全部 {games} 局"));
    let named =
        |(seat, tally): (usize, &Option<Tally>)| Some((printer.say(seat_name(seat, 3)), (*tally)?));
    let table = players(printer, tallies.iter().enumerate().filter_map(named).collect());
    if table.is_empty() { table } else { format!("{}\n{table}", style(title).bold().underlined()) }
}

fn name(printer: Printer, review: &Review, seat: usize) -> String {
    printer.say(seat_name(seat, review.record().hands().len()))
}

fn findings(printer: Printer, review: &Review) -> String {
    let lines =
        review.findings().into_iter().map(|finding| format!("\n{}\n", printer.say(finding)));
    format!("{}\n{}", style(printer.say(review.summary())).bold(), lines.collect::<String>())
}

fn players(printer: Printer, tallies: Vec<(String, Tally)>) -> String {
    let header = printer.pick(
        [
            "",
            "choices",
            "accuracy",
            "inaccuracies",
            "mistakes",
            "blunders",
            "mistake rate",
            "wins thrown",
        ],
        ["", "有选择的手数", "准确度", "欠妥", "失误", "严重失误", "失误率", "错过胜机"],
    );
    let rows = tallies.into_iter().filter(|(_, tally)| tally.decisions + tally.throws > 0);
    let rows = rows.map(|(name, tally)| {
        let judged = |count: usize| shown(tally.accuracy(), |_| count.to_string());
        vec![
            name,
            judged(tally.decisions),
            shown(tally.accuracy(), |accuracy| format!("{accuracy:.0}")),
            judged(tally.inaccuracies),
            judged(tally.mistakes),
            judged(tally.blunders),
            shown(tally.mistake_rate(), |rate| format!("{:.1}%", 100.0 * rate)),
            shown((tally.throws > 0).then_some(tally.throws), |throws| throws.to_string()),
        ]
    });
    table(&header, rows.collect())
}

fn bids(printer: Printer, review: &Review) -> String {
    let header = printer.pick(
        ["", "bid", "chance as landlord", "better", "points given up"],
        ["", "叫分", "当地主的胜率", "更好的叫法", "少得的分数"],
    );
    let rows = review.bids().iter().map(|bid| {
        let say = |made| printer.say(bid.before.words_for(made));
        let faulted = bid.fair.filter(FairBid::is_faulted);
        vec![
            name(printer, review, bid.seat),
            say(bid.made),
            shown(bid.fair, |fair| estimate(fair.chance)),
            shown(faulted, |fair| say(fair.best)),
            shown(faulted, |fair| format!("~{:.1}", fair.loss)),
        ]
    });
    table(&header, rows.collect())
}

fn turns(printer: Printer, review: &Review) -> String {
    let header = printer.pick(
        ["turn", "seat", "move", "open hands", "chance", "better", "given up", ""],
        ["手数", "座位", "出牌", "明牌谁胜", "己方胜率", "更好的出法", "少了", ""],
    );
    let rows = review.turns().into_iter().enumerate().map(|(index, turn)| {
        let winner =
            turn.winner.map_or(printer.pick("unknown", "未知").into(), |it| printer.say(it));
        let faulted = turn.fair.filter(|fair| fair.clear_loss() > 0.0);
        vec![
            (index + 1).to_string(),
            name(printer, review, turn.seat),
            printer.turn(turn.made),
            if review.winners().is_empty() { String::new() } else { winner },
            shown(turn.fair, |fair| estimate(fair.chance)),
            shown(faulted, |fair| printer.turn(fair.best)),
            shown(faulted, |fair| format!("{:.0} ± {:.0}", 100.0 * fair.loss, 100.0 * fair.error)),
            remark(printer, &turn),
        ]
    });
    table(&header, rows.collect())
}

fn remark(printer: Printer, turn: &Turn) -> String {
    let grade = turn.grade().filter(|&grade| grade != Grade::Good).map(|grade| {
        let word = style(printer.say(grade));
        match grade {
            Grade::Forced => word.dim(),
            Grade::Inaccuracy => word.yellow(),
            _ => word.red(),
        }
        .to_string()
    });
    let threw = turn.winning.map(|winning| printer.turn(winning)).map(|winning| {
        printer.pick(format!("throws the win: {winning} wins"), format!("错过胜机：{winning} 必胜"))
    });
    grade.into_iter().chain(threw).collect::<Vec<_>>().join(printer.pick("; ", "；"))
}

fn shown<T>(value: Option<T>, show: impl Fn(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}

/// `rows` under `header`, without the columns that are empty in every row.
fn table(header: &[&str], rows: Vec<Vec<String>>) -> String {
    let used: Vec<usize> =
        (0..header.len()).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
    let header = header.iter().map(|title| style(title).dim().to_string()).collect();
    let kept = |row: Vec<String>| used.iter().map(|&at| row[at].clone()).collect();
    if used.is_empty() {
        String::new()
    } else {
        columns([header].into_iter().chain(rows).map(kept).collect())
    }
}

fn columns(rows: Vec<Vec<String>>) -> String {
    crate::printer::table(rows)
}
