//! Records in JSON, ours and others'.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{RecordError, WrittenRecord, foreign};
use crate::game::Record;
use crate::rules::Rules;

impl Record {
    /// The stored form: one line of JSON, which every later release reads.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record is strings and numbers")
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WrittenRecord::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Record, D::Error> {
        let written = WrittenRecord::deserialize(deserializer)?;
        written.read(Rules::default()).map_err(serde::de::Error::custom)
    }
}

/// The games in some JSON values, each of which is a game or a list of games.
pub(super) fn read(text: &str, rules: Option<Rules>) -> Vec<Result<Record, RecordError>> {
    let games = |value| match value {
        Ok(Value::Array(games)) if !foreign::is_botzone(&games) => {
            games.iter().map(|game| read_value(game, rules)).collect()
        }
        Ok(game) => vec![read_value(&game, rules)],
        Err(cause) => vec![Err(RecordError::from(cause))],
    };
    serde_json::Deserializer::from_str(text).into_iter().flat_map(games).collect()
}

/// One game, in any of the JSON forms or as a string in any form.
fn read_value(game: &Value, rules: Option<Rules>) -> Result<Record, RecordError> {
    let log = game.get("log").unwrap_or(game).as_array().filter(|log| foreign::is_botzone(log));
    if let Some(text) = game.as_str() {
        super::read_one(text, rules)
    } else if let Some(log) = log {
        foreign::read_botzone(log, rules)
    } else if game.get("initHands").is_some() {
        foreign::read_showdown(game, rules)
    } else if ["ddz_record", "hands", "moves"].iter().any(|field| game.get(field).is_some()) {
        // A later version's fields may not be this one's.
        let version = game["ddz_record"].as_u64().and_then(|version| version.try_into().ok());
        let written = match version {
            None | Some(super::VERSION) => WrittenRecord::deserialize(game)?,
            Some(later) => return Err(RecordError::Version(later)),
        };
        written.read(rules.unwrap_or_default())
    } else {
        Err(RecordError::UnknownFormat)
    }
}
