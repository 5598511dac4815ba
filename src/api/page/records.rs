//! `page-records`: lists the games in a text, in whichever forms they are.

use serde::{Deserialize, Serialize};

use crate::api::{Context, Op};
use crate::game::Side;
use crate::records::{self, RecordError};
use crate::text::{Fault, Message};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::api) struct Request {
    text: String,
}

/// There is at least one game.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::api) struct Reply {
    games: Vec<ListedGame>,
}

/// It has either a record or an error.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ListedGame {
    record: Option<String>,
    error: Option<String>,
    turns: usize,
    #[cfg_attr(feature = "typescript", ts(type = r#""landlord" | "peasants" | null"#))]
    winner: Option<Side>,
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let games = records::read(&self.text, None).into_iter().map(|game| match game {
            Ok(record) => ListedGame {
                record: Some(record.to_string()),
                error: None,
                turns: record.moves().len(),
                winner: record.winner(),
            },
            Err(cause) => ListedGame {
                error: Some(cause.in_lang(cx.style.lang).to_string()),
                ..ListedGame::default()
            },
        });
        let games: Vec<_> = games.collect();
        if games.is_empty() { Err(RecordError::GameCount(0).into()) } else { Ok(Reply { games }) }
    }
}
