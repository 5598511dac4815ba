//! `verify`: checks a proof against every defence.

use serde::Serialize;
use serde_json::value::RawValue;

use super::{Context, Op, in_field, missing};
use crate::cards::Rank;
use crate::proof::{self, Proof};
use crate::say;
use crate::solve::Goal;
use crate::text::{Fault, Message, Problem};

request! {
    /// A proof to be checked.
    pub struct Request {
        /// What a proof file holds.
        #[ts(type = "object")]
        proof: Option<Box<RawValue>>,
        /// One that has been read already, in its place.
        #[serde(skip)]
        read: Option<Proof>,
    }
}

/// What a proof claims, and whether it is right.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reply {
    valid: bool,
    /// The switches that are on.
    rules: Vec<&'static str>,
    hands: Vec<String>,
    turn: usize,
    table: Option<String>,
    /// The play on the table, with its reading.
    table_spelled: Option<String>,
    table_by: Option<usize>,
    #[cfg_attr(feature = "typescript", ts(type = r#""landlord" | "peasants""#))]
    winner: &'static str,
    /// The wild rank.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    wild: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    handicap: Option<usize>,
    /// What `value` measures, if the proof claims one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    goal: Option<Goal>,
    /// For the side to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    value: Option<i32>,
    /// How many positions the strategy holds.
    positions: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    rejection: Option<Rejection>,
    /// The proof that was checked.
    #[serde(skip)]
    pub proof: Proof,
    /// Where it fails, if it does.
    #[serde(skip)]
    pub found: Option<proof::Rejection>,
}

/// Where and why a proof fails.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Rejection {
    path: Vec<String>,
    position: usize,
    cause: String,
    code: &'static str,
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let proof = match (self.read, self.proof) {
            (Some(proof), _) => proof,
            (_, Some(json)) => {
                Proof::from_json(json.get().as_bytes()).map_err(in_field("proof"))?
            }
            _ => return Err(missing("proof")),
        };
        let checked = proof.verify_within(&cx.budget);
        if checked == Ok(false) {
            let words = say!("the check was stopped before its end", "检验还没完成就被中止了");
            return Err(Fault::new("out-of-budget", words));
        }
        let (start, style, found) = (proof.start(), cx.style, checked.err());
        Ok(Reply {
            valid: found.is_none(),
            rules: start.rules().switches().map(|switch| switch.name()).collect(),
            hands: style.hands(start.hands()),
            turn: start.turn(),
            table: start.table().map(|play| style.cards(play.cards())),
            table_spelled: start.table().map(|play| style.spell(start.rules(), play.into())),
            table_by: start.table_by(),
            winner: proof.winner().name(),
            wild: start.rules().wild().map(Rank::symbol),
            handicap: Some(start.handicap()).filter(|&cards| cards > 0),
            goal: proof.value().map(|_| proof.goal()),
            value: proof.value(),
            positions: proof.positions(),
            rejection: found.as_ref().map(|rejection| Rejection {
                path: rejection.path.clone(),
                position: rejection.position,
                cause: rejection.flaw.in_lang(style.lang),
                code: rejection.flaw.code(),
            }),
            proof,
            found,
        })
    }
}
