//! What `advise` says. Only a proved win is green or called certain; every estimate has its `~`.

use console::style;
use ddz::player::{Advice, Holding, MoveAdvice};
use ddz::{Hand, Rank, SeatView};

use crate::board;
use crate::hidden::estimate;
use crate::printer::{Printer, columns};

/// How many moves are listed without `--all`.
const BEST_FEW: usize = 8;

pub struct Report {
    pub view: SeatView,
    pub advice: Advice,
    pub holdings: Vec<Holding>,
}

impl Report {
    pub fn text(&self, printer: Printer, all: bool) -> String {
        let mut parts =
            vec![self.position(printer), self.choice(printer) + &self.moves(printer, all)];
        // A lone opponent holds all the unseen cards.
        if self.holdings.len() > 1 {
            parts.push(self.others(printer));
        }
        parts.join("\n")
    }

    fn name(&self, seat: usize) -> String {
        board::seat_seen_from(self.view.seat(), self.view.left().len(), seat)
    }

    /// The game as it was understood.
    fn position(&self, printer: Printer) -> String {
        let view = &self.view;
        let you = match (view.seat(), view.left().len()) {
            (0, _) => printer.pick("You (landlord)", "你（地主）"),
            (_, 2) => printer.pick("You (peasant)", "你（农民）"),
            (1, _) => printer.pick("You (peasant, after the landlord)", "你（农民，地主下家）"),
            _ => printer.pick("You (peasant, before the landlord)", "你（农民，地主上家）"),
        };
        let mut text = board::rules(view.rules()) + &printer.hand_line(you, view.hand());
        text += &printer.hand_line(printer.pick("Unseen", "未见的牌"), view.unseen());
        let left = |other: &Holding| {
            format!(
                "{} {}",
                self.name(other.seat),
                printer.count(view.left()[other.seat], "card", "张")
            )
        };
        let left: Vec<String> = self.holdings.iter().map(left).collect();
        text +=
            &format!("{}: {}\n", printer.pick("Left", "剩余"), left.join(printer.pick(", ", "，")));
        if let (Some(play), Some(by)) = (view.table(), view.table_by()) {
            let (play, by) = (printer.named_play(play), self.name(by));
            text += &printer
                .pick(format!("Table: {play}, from {by}\n"), format!("桌面: {play}，来自{by}\n"));
        }
        text
    }

    fn choice(&self, printer: Printer) -> String {
        let standing = match self.advice.certain {
            true => style(printer.pick(
                "Certain: this is proved to win however the unseen cards lie.",
                "必胜：已经证明，无论未见的牌怎么分布，这样出都能赢。",
            ))
            .green()
            .bold(),
            false => {
                style(printer.pick("These are estimates, not proofs.", "以下都是估计，不是证明。"))
                    .yellow()
            }
        };
        let play = printer.named_turn(self.advice.chosen);
        format!("{}: {play}\n{standing}\n", printer.pick("Play", "建议"))
    }

    fn moves(&self, printer: Printer, all: bool) -> String {
        let Advice { moves, chosen, certain, .. } = &self.advice;
        let row = |one: &MoveAdvice| {
            let win = match *certain && one.chosen == *chosen {
                true => style(printer.pick("certain", "必胜")).green().to_string(),
                false => estimate(one.win),
            };
            let is_close =
                one.chosen != moves[0].chosen && (moves[0].win - one.win).abs() < one.error;
            let note = if is_close && !certain {
                printer.pick("too close to call", "与首选难分高下")
            } else {
                ""
            };
            vec![
                printer.named_turn(one.chosen),
                win,
                format!("~{:+.2}", one.points),
                style(note).dim().to_string(),
            ]
        };
        let heading = printer.pick(["Move", "Win", "Points"], ["出法", "胜率", "得分"]);
        let mut rows = vec![heading.map(|word| style(word).dim().to_string()).to_vec()];
        let listed = if all { moves.len() } else { moves.len().min(BEST_FEW) };
        rows.extend(moves[..listed].iter().map(row));
        match moves.len() - listed {
            0 => columns(&rows),
            more => {
                columns(&rows)
                    + &printer.pick(
                        format!("  … and {more} more: --all lists them.\n"),
                        format!("  ……还有 {more} 种：用 --all 列出。\n"),
                    )
            }
        }
    }

    /// How many cards of each unseen rank the others hold on average.
    fn others(&self, printer: Printer) -> String {
        let ranks = Rank::all().filter(|&rank| self.view.unseen().count(rank) > 0);
        let label = |rank| printer.shown_cards(Hand::from_cards([rank]).unwrap_or_default());
        let mut rows = vec![[String::new()].into_iter().chain(ranks.clone().map(label)).collect()];
        let mut text =
            printer.pick("They may hold (a guess):\n", "他们可能的手牌（猜测）:\n").to_owned();
        for holding in &self.holdings {
            let (name, hand, bomb) = (
                self.name(holding.seat),
                printer.shown_cards(holding.likely),
                estimate(holding.bomb),
            );
            text += &printer.pick(
                format!("  {name}: {hand}; a bomb {bomb}\n"),
                format!("  {name}: {hand}；有炸弹 {bomb}\n"),
            );
            let counts = ranks.clone().map(|rank| format!("{:.1}", holding.expected(rank)));
            rows.push([name].into_iter().chain(counts).collect());
        }
        text + printer.pick("Cards of each rank, on average:\n", "各点数的平均张数:\n")
            + &columns(&rows)
    }
}
