//! `page-coach`: what a coach says at the end of a line of play with open hands.

use serde::{Deserialize, Serialize};

use crate::analysis::Analysis;
use crate::api::arguments::{Played, PositionArguments, RuleArguments};
use crate::api::style::MoveDetail;
use crate::api::{Context, Op};
use crate::budget::Budget;
use crate::game::{Move, Side};
use crate::review::losing_turn;
use crate::rules::Rules;
use crate::text::Fault;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::api) struct Request {
    question: Question,
    #[serde(flatten)]
    position: PositionArguments,
    #[serde(flatten)]
    rules: RuleArguments,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
enum Question {
    /// The move to recommend.
    #[default]
    Advice,
    /// The move with which the side that is now lost gave the game away, and a better one.
    Mistake,
}

/// The answer, as far as the budget allowed.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::api) struct Reply {
    /// False if the same request should be made again.
    done: bool,
    r#move: Option<MoveDetail>,
    /// For the best try in a lost position.
    replies: Option<Traps>,
    /// The index of the mistake among the moves.
    turn: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Traps {
    /// How many of the replies throw the win away.
    losing: usize,
    total: usize,
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let rules = self.rules.resolve(cx, Rules::STANDARD)?;
        let Played { start, moves, .. } = self.position.read(rules)?;
        let mut analysis = Analysis::with_solver(start, cx.take_solver());
        moves.into_iter().try_for_each(|made| analysis.play(made))?;
        let mut reply = Reply::default();
        let chosen = match self.question {
            Question::Advice => {
                let advice = analysis.recommend(&cx.budget);
                reply.replies =
                    advice.replies.map(|it| Traps { losing: it.losing, total: it.total() });
                advice.chosen
            }
            Question::Mistake => {
                let found = mistake(&mut analysis, &cx.budget);
                reply.done = found.is_some();
                let better;
                (reply.turn, better) = found.flatten().unzip();
                better
            }
        };
        reply.done |= chosen.is_some();
        reply.r#move = chosen.map(|chosen| cx.style.describe(rules, chosen));
        cx.keep_solver(analysis.into_solver());
        Ok(reply)
    }
}

/// Solves backwards as far as the last position that the loser could have won. The outer `None`
/// is for a budget that ran out.
fn mistake(analysis: &mut Analysis, budget: &Budget<'_>) -> Option<Option<(usize, Move)>> {
    let mut winners: Vec<Option<Side>> = vec![None; analysis.history().len() + 1];
    let mut nodes = 0;
    loop {
        let solution = analysis.solve(&budget.sub_budget(nodes));
        nodes += solution.nodes;
        winners[analysis.history().len()] =
            Some(solution.verdict.winner(analysis.position().side())?);
        let loser = (*winners.last()?)?.other();
        if let Some(turn) = losing_turn(&winners, loser) {
            return Some(solution.winning.map(|better| (turn, better)));
        } else if analysis.undo().is_none() {
            return Some(None);
        }
    }
}
