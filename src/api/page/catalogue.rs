//! `page-catalogue`: the ranks, rule sets, switches, types of play and scripted opponents.

use serde::{Deserialize, Serialize};

use crate::api::{Context, Op};
use crate::cards::Rank;
use crate::exploit::Policy;
use crate::rules::{Kind, Rules, Switch};
use crate::text::{Fault, Message};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::api) struct Request {}

/// The names are in the request's language.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::api) struct Reply {
    /// From the lowest.
    ranks: String,
    sets: Vec<RuleSet>,
    switches: Vec<Named>,
    kinds: Vec<Named>,
    policies: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct RuleSet {
    id: &'static str,
    /// Those that are on.
    switches: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Named {
    id: &'static str,
    name: String,
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let lang = cx.style.lang;
        let set = |&(id, rules): &(_, Rules)| RuleSet {
            id,
            switches: rules.switches().map(Switch::name).collect(),
        };
        let switch = |it: &Switch| Named { id: it.name(), name: it.description().in_lang(lang) };
        let kind = |it: &Kind| Named { id: it.id(), name: it.in_lang(lang).to_string() };
        Ok(Reply {
            ranks: Rank::all().map(Rank::symbol).collect(),
            sets: Rules::NAMED.iter().map(set).collect(),
            switches: Switch::ALL.iter().map(switch).collect(),
            kinds: Kind::ALL.iter().map(kind).collect(),
            policies: Policy::ALL.iter().map(|policy| policy.name()).collect(),
        })
    }
}
