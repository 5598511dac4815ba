//! What the coach says, in the player's language and from the player's seat.

use console::style;
use ddz::analysis::{Advice, Line, Refutation, Replies, Turn};
use ddz::solve::Verdict;
use ddz::text::{Fault, Phrase};
use ddz::{Move, Position, Rules, Side, Switch, say};

use crate::board;
use crate::language::said;
use crate::printer::{Printer, table};

#[derive(Clone, Copy)]
pub struct Voice {
    pub printer: Printer,
    /// The player's seat.
    pub seat: usize,
    pub seats: usize,
}

impl Voice {
    pub fn side(self) -> Side {
        Side::of(self.seat)
    }

    /// A sentence as a line.
    pub fn say(self, sentence: Phrase) -> String {
        said(sentence) + "\n"
    }

    pub fn name(self, seat: usize) -> String {
        board::seat_seen_from(self.seat, self.seats, seat)
    }

    pub fn greeting(self, start: &Position, practice: bool) -> String {
        board::terms(start) + &self.mode(practice)
    }

    pub fn mode(self, practice: bool) -> String {
        if practice {
            self.say(say!(
                "Practice: ddz plays the other side. Type your moves; also hint, undo, help, quit.",
                "练习：ddz 替对方出牌。请输入你的出牌，也可以输入 提示、悔棋、帮助、退出。"
            ))
        } else {
            self.say(say!(
                "Type each move as it is played; Enter plays the one in [brackets].\n\
                 Also: undo, moves, why CARDS, rules, next, help, quit.",
                "请依次输入各家的出牌，直接回车则出方括号里的牌。\n\
                 也可以输入 悔棋、出法、为什么 牌、规则、下一关、帮助、退出。"
            ))
        }
    }

    pub fn board(self, position: &Position) -> String {
        if position.winner().is_some() {
            return "\n".to_owned();
        }
        format!("\n{}", board::hands(self.printer, position, |seat| self.name(seat)))
    }

    /// `You [44555]> `, where Enter plays the move in brackets.
    pub fn label(self, position: &Position, default: Option<Move>) -> String {
        if position.winner().is_some() {
            return "> ".to_owned();
        }
        let default = default.map(|chosen| format!(" [{}]", self.printer.turn(chosen)));
        let label = format!("{}{}> ", self.name(position.turn()), default.unwrap_or_default());
        console::strip_ansi_codes(&label).into_owned()
    }

    pub fn turn(self, turn: Turn) -> String {
        format!("{}: {}", self.name(turn.seat), self.printer.named_turn(turn.chosen))
    }

    pub fn advice(self, position: &Position, advice: Advice) -> String {
        let Some(chosen) = advice.chosen else { return self.stopped() };
        let (play, name) = (self.printer.named_turn(chosen), self.name(position.turn()));
        if position.side() != self.side() {
            return self.say(say!("Best for {name}: {play}", "{name}的最佳出法: {play}"));
        }
        let outlook = self.outlook(advice.verdict);
        if let Some(replies) = advice.replies {
            let odds = self.odds(replies);
            return self.say(say!(
                "{outlook} Best try: {play}\n{odds}",
                "{outlook}最顽强的出法: {play}\n{odds}"
            ));
        }
        let mut words = say!("{outlook} Play: {play}", "{outlook}推荐: {play}");
        if let Some(rounds @ 2..) = advice.turns.map(|turns| turns.div_ceil(self.seats)) {
            words += say!(", out within {rounds} rounds", "，{rounds} 轮内出完");
        }
        self.say(words)
    }

    /// `verdict` is for the player's side.
    pub fn outlook(self, verdict: Verdict) -> String {
        let bold = |words| style(said(words)).bold();
        match verdict {
            Verdict::Win => bold(say!("You can force a win.", "你必胜。")).green(),
            Verdict::Lose => {
                bold(say!("You lose against best play.", "对方不失误则你必输。")).red()
            }
            Verdict::Unknown => bold(say!("The result is not known.", "胜负未知。")).yellow(),
        }
        .to_string()
    }

    fn odds(self, replies: Replies) -> String {
        let (Replies { losing, unknown, .. }, total) = (replies, replies.total());
        said(match (losing, unknown) {
            (0, 0) => say!("No reply to it goes wrong at once.", "对方下一步怎么应都不会错。"),
            (_, 0) => say!(
                "You win after {losing} of the {total} replies.",
                "对方 {total} 种应法中有 {losing} 种会让你获胜。"
            ),
            _ => say!(
                "You win after {losing} of the {total} replies, with {unknown} not solved.",
                "对方 {total} 种应法中有 {losing} 种会让你获胜，另有 {unknown} 种未算出。"
            ),
        })
    }

    pub fn stopped(self) -> String {
        self.say(say!(
            "The search was stopped before it found the result; `hint` searches on.",
            "搜索已停止，胜负未知；输入 提示 继续搜索。"
        ))
    }

    /// `number` counts turns from 1.
    pub fn slip(self, number: usize, turn: Turn) -> String {
        let (play, before) = (self.printer.turn(turn.chosen), number - 1);
        self.say(say!("{play} at turn {number} let the win go: `why` shows how, `goto {before}` takes it back.", "第 {number} 步的 {play} 丢掉了胜局：输入 为什么 看原因，输入 跳到 {before} 重新出。"))
    }

    pub fn result(self, winner: Side) -> String {
        let (won, lost) = (said(say!("You won!", "你赢了！")), said(say!("You lost.", "你输了。")));
        let result =
            if winner == self.side() { style(won).green() } else { style(lost).red() }.bold();
        self.say(say!(
            "{result} Type next, undo, restart or quit.",
            "{result}可以输入 下一关、悔棋、重来 或 退出。"
        ))
    }

    pub fn refutation(self, chosen: Move, refutation: &Refutation) -> String {
        let (play, line) = (self.printer.turn(chosen), &refutation.line);
        let answer = line.turns.iter().find(|turn| Some(Side::of(turn.seat)) == line.winner);
        let answer = answer.map(|turn| self.printer.named_turn(turn.chosen));
        let headline = match (refutation.verdict, answer) {
            (Verdict::Unknown, _) => return self.stopped(),
            (Verdict::Win, _) => self.say(say!(
                "{play} does not lose. It wins, for example:",
                "{play} 不会输，是必胜的出法。例如:"
            )),
            (Verdict::Lose, Some(answer)) => self.say(say!(
                "{play} loses to {answer}. For example:",
                "{play} 会输，对方应以 {answer}。例如:"
            )),
            (Verdict::Lose, None) => {
                self.say(say!("{play} loses. For example:", "{play} 会输。例如:"))
            }
        };
        headline + &self.line(line)
    }

    pub fn line(self, line: &Line) -> String {
        board::line(self.printer, line, self.seats, |seat| self.name(seat))
    }

    pub fn history(self, played: &[Turn], undone: &[Turn]) -> String {
        let start = said(say!("start", "开局"));
        let entries =
            [start].into_iter().chain(played.iter().chain(undone).map(|&turn| self.turn(turn)));
        let row = |(number, entry): (usize, String)| {
            let marker = if number == played.len() { "→" } else { " " };
            format!("{marker} {number:>2}  {entry}\n")
        };
        entries.enumerate().map(row).collect()
    }

    pub fn readings(self, readings: &[Move]) -> String {
        let row = |(number, &chosen)| [format!("#{number}"), self.printer.named_turn(chosen)];
        let question = say!(
            "With the wild cards this can be more than one play. Type #1 for the first, and so on:",
            "带癞子的这些牌有不止一种出法。请输入编号，例如 #1:"
        );
        self.say(question) + &table((1_usize..).zip(readings).map(row))
    }

    pub fn accept_first(self, default: Move) -> String {
        let play = self.printer.turn(default);
        self.say(say!(
            "If that is the reply to {play}, press Enter to play {play} first.",
            "如果这是对 {play} 的应手，请先回车出 {play}。"
        ))
    }

    pub fn refusal(self, cause: &Fault) -> String {
        self.say(say!("{cause}. Nothing changed.", "{cause}。局面未变。", cause))
    }

    /// Every switch, those that are on first.
    pub fn rules(self, rules: Rules) -> String {
        let recipe = rules.recipe();
        let mut text = self.say(say!("Rules: {recipe}", "规则: {recipe}"));
        for allowed in [true, false] {
            text += &if allowed {
                self.say(say!("On:", "开启:"))
            } else {
                self.say(say!("Off:", "关闭:"))
            };
            for switch in Switch::ALL.iter().filter(|&&switch| rules.allows(switch) == allowed) {
                text += &format!("  {switch:17} {}\n", said(switch.description()));
            }
        }
        text
    }
}
