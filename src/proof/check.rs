//! The checker. It asks the rules engine which moves are legal and what they lead to, and counts
//! cards and bombs. It uses nothing else: no search, no split, no equivalence between positions.

use std::collections::BTreeSet;

use super::Proof;
use super::strategy::Edge;
use crate::budget::Budget;
use crate::cards::quote;
use crate::game::{IllegalMove, Move, Position, Side};
use crate::rules::Rules;
use crate::solve::Target;
use crate::text::{LONGEST_CAUSE, Phrase, printable};
use crate::{problem, say};

impl Proof {
    /// Plays the strategy against every legal defence. If it is accepted, then
    /// [`winner`](Self::winner) wins from [`start`](Self::start), and any
    /// [`value`](Self::value) is exact.
    pub fn verify(&self) -> Result<(), Rejection> {
        self.verify_within(&Budget::unlimited()).map(|_| ())
    }

    /// As [`verify`](Self::verify), but gives `false`, which accepts nothing, if `budget` runs out.
    pub fn verify_within(&self, budget: &Budget<'_>) -> Result<bool, Rejection> {
        let spellings = self.strategy.spellings.iter();
        let moves = spellings.map(|text| read_move(self.start.rules(), text)).collect();
        let reached = vec![None; self.positions()];
        let mut checker = Checker {
            proof: self,
            winner: self.winner(),
            moves,
            reached,
            path: Vec::new(),
            budget,
            visits: 0,
            stopped: false,
        };
        checker.visit(0, &self.start, self.claim)?;
        checker.winner = self.winner().other();
        match (Proof::defence_target(&self.start, self.claim), self.defence) {
            (Some(more), Some(node)) => checker.visit(node.get() as usize, &self.start, more)?,
            (Some(_), None) => return Err(checker.reject(0, Flaw::NoDefence)),
            (None, Some(node)) => {
                return Err(checker.reject(node.get() as usize, Flaw::Unreachable));
            }
            (None, None) => {}
        }
        match checker.reached.iter().position(Option::is_none) {
            _ if checker.stopped => Ok(false),
            Some(node) => Err(checker.reject(node, Flaw::Unreachable)),
            None => Ok(true),
        }
    }
}

/// How many positions are visited between two looks at the budget.
const LOOK_EVERY: u64 = 256;

struct Checker<'a> {
    proof: &'a Proof,
    /// The side whose strategy is being checked.
    winner: Side,
    /// What each of the strategy's spellings means.
    moves: Vec<Result<Move, Flaw>>,
    /// What each node has been found to stand for: a position, what is played for, and who wins it.
    reached: Vec<Option<(Position, Target, Side)>>,
    path: Vec<Edge>,
    budget: &'a Budget<'a>,
    visits: u64,
    stopped: bool,
}

impl Checker<'_> {
    /// Cards leave a hand at least once a round, so no position comes twice in a line, and no
    /// line is longer than three turns a card. A node that is met again with the same position
    /// has therefore been checked to the end.
    fn visit(&mut self, node: usize, position: &Position, target: Target) -> Result<(), Rejection> {
        let meaning = (*position, target, self.winner);
        self.stopped |= self.visits.is_multiple_of(LOOK_EVERY) && self.budget.is_spent(self.visits);
        self.visits += 1;
        match self.reached.get(node) {
            _ if self.stopped => return Ok(()),
            None => return Err(self.reject(node, Flaw::Missing)),
            Some(Some(earlier)) if *earlier == meaning => return Ok(()),
            Some(Some(_)) => return Err(self.reject(node, Flaw::Conflated)),
            Some(None) => self.reached[node] = Some(meaning),
        }
        let edges = self.proof.strategy.edges_of(node);
        self.check_moves(position, edges).map_err(|flaw| self.reject(node, flaw))?;
        for &edge in edges {
            let next =
                self.follow(position, target, edge).map_err(|flaw| self.reject(node, flaw))?;
            if let Some((next_node, next_position, next_target)) = next {
                self.path.push(edge);
                self.visit(next_node, &next_position, next_target)?;
                self.path.pop();
            }
        }
        Ok(())
    }

    /// The winning side needs one legal move, and the other side must be given every one.
    fn check_moves(&self, position: &Position, edges: &[Edge]) -> Result<(), Flaw> {
        if position.side() == self.winner {
            return if edges.len() == 1 { Ok(()) } else { Err(Flaw::NotOneMove(edges.len())) };
        }
        let mut unanswered: BTreeSet<Move> = position.moves().into_iter().collect();
        for &edge in edges {
            if !unanswered.remove(&self.make(position, edge)?.0) {
                return Err(Flaw::Repeated(self.text(edge)));
            }
        }
        match unanswered.first() {
            Some(defence) => Err(Flaw::Unanswered(defence.spell(position.rules()))),
            None => Ok(()),
        }
    }

    /// The node, the position and the target that an edge leads to, unless it decides the game.
    fn follow(
        &self,
        position: &Position,
        target: Target,
        edge: Edge,
    ) -> Result<Option<(usize, Position, Target)>, Flaw> {
        let (chosen, next) = self.make(position, edge)?;
        let target = target.after(chosen);
        match (target.winner(&next), edge.next) {
            (Some(side), _) if side != self.winner => Err(match next.winner() == Some(side) {
                true => Flaw::Loses(self.text(edge)),
                false => Flaw::FallsShort(self.text(edge)),
            }),
            (Some(_), Some(_)) => Err(Flaw::GoesOn(self.text(edge))),
            (Some(_), None) => Ok(None),
            (None, Some(node)) => Ok(Some((node.get() as usize, next, target))),
            (None, None) => Err(Flaw::StopsEarly(self.text(edge))),
        }
    }

    fn make(&self, position: &Position, edge: Edge) -> Result<(Move, Position), Flaw> {
        let (chosen, mut next) = (self.moves[edge.spelling as usize].clone()?, *position);
        next.play(chosen).map_err(|cause| Flaw::Illegal(self.text(edge), cause))?;
        Ok((chosen, next))
    }

    fn text(&self, edge: Edge) -> String {
        self.proof.strategy.spellings[edge.spelling as usize].clone()
    }

    fn reject(&self, position: usize, flaw: Flaw) -> Rejection {
        Rejection { path: self.path.iter().map(|&edge| self.text(edge)).collect(), position, flaw }
    }
}

fn read_move(rules: Rules, text: &str) -> Result<Move, Flaw> {
    let chosen = if Move::is_pass_word(text) {
        Move::Pass
    } else {
        rules.parse_play(text).map_err(|cause| Flaw::Illegal(text.into(), cause.into()))?.into()
    };
    let canonical = chosen.spell(rules);
    if text == canonical { Ok(chosen) } else { Err(Flaw::Misspelt(text.into(), canonical)) }
}

/// Where and why a proof fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Rejection {
    /// The moves from the start to the place, as the file spells them.
    pub path: Vec<String>,
    /// The number of the position at fault in the file's list.
    pub position: usize,
    /// The cause.
    pub flaw: Flaw,
}

problem!(Rejection, it => it.flaw.code(), {
    let Rejection { path, position, flaw } = it;
    let mut place = say!("at position {position}", "在第 {position} 号局面");
    if !path.is_empty() {
        let path = Phrase::join(path, say!(", ", "、"));
        place += say!(" (after {path})", "（{path} 之后）", path);
    }
    say!("{place}: {flaw}", "{place}：{flaw}", place, flaw)
});

problem! {
    /// What is wrong at one place in a proof. Moves are given as the file spells them.
    #[derive(Clone, PartialEq, Eq)]
    pub enum Flaw {
        Illegal(text: String, cause: IllegalMove) => "illegal", say!(
            "the move `{text}` is illegal: {cause}", "“{text}”不合法：{cause}", text = quote(text),
            cause = Phrase::from_fn(|lang| printable(&cause.in_lang(lang), LONGEST_CAUSE)));
        Misspelt(text: String, right: String) => "misspelt", say!(
            "the move `{text}` must be written `{right}`",
            "“{text}”必须写作“{right}”", text = quote(text));
        NotOneMove(count: usize) => "not-one-move", say!(
            "the winning side must have exactly one move here, but has {count}",
            "胜方在这里应恰好有一种出法，却有 {count} 种");
        Unanswered(text: String) => "unanswered",
            say!("the defence {text} is not answered", "没有应对防守方的 {text}");
        Repeated(text: String) => "repeated",
            say!("the move {text} is listed twice", "{text} 列了两次");
        Loses(text: String) => "loses",
            say!("the other side goes out with {text}", "对方出 {text} 就出完了");
        FallsShort(text: String) => "falls-short", say!(
            "after {text} the value that is claimed is out of reach",
            "{text} 之后就达不到所声称的结果了");
        NoDefence => "no-defence", say!(
            "nothing shows that the losers can hold the winner to this value",
            "没有证明负方能把损失限制在这个结果");
        StopsEarly(text: String) => "stops-early", say!(
            "the strategy stops after {text}, but the game is not over",
            "策略到 {text} 就停了，但牌局还没结束");
        GoesOn(text: String) => "goes-on", say!(
            "the strategy goes on after {text}, but the game is over",
            "{text} 之后牌局已经结束，策略却还在继续");
        Missing => "missing", say!("the file has no such position", "文件里没有这个局面");
        Conflated => "conflated",
            say!("this entry already stands for a different position", "这一项已经代表另一个局面");
        Unreachable => "unreachable",
            say!("no move leads to this position", "没有任何出法通向这个局面");
    }
}
