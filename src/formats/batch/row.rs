use super::{Options, RowError};
use crate::formats::written::label::Label;
use crate::formats::written::pasted::Parting;
use crate::formats::written::seated::{Seated, is_blank};
use crate::formats::{WrittenError, WrittenPosition};
use crate::rules::{Rules, RulesError};

/// One row of a batch file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The line on which it starts, from 1.
    pub line_number: u64,
    /// Its cells under [`carried_names`](super::BatchReader::carried_names), or none if the row
    /// could not be cut into cells.
    pub carried: Vec<String>,
    /// The position.
    pub entry: Result<Entry, RowError>,
}

impl Row {
    pub(super) fn bare(line_number: u64, entry: Result<Entry, RowError>) -> Row {
        Row { line_number, carried: Vec::new(), entry }
    }
}

/// A position as it was written, with its hands in the order of their seats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The hands, by seat.
    pub hands: Vec<String>,
    /// The seat to move, if the row says.
    pub turn: Option<usize>,
    /// The play to beat, if the row says.
    pub table: Option<String>,
    /// The seat that made that play, if the row says.
    pub table_by: Option<usize>,
    /// The built-in rule set, if the row says.
    pub rules: Option<String>,
    /// The switches to turn on, if the row says.
    pub allow: Option<String>,
    /// The switches to turn off, if the row says.
    pub ban: Option<String>,
    /// The row says that the table is empty, so no default applies.
    pub(super) is_on_lead: bool,
}

impl Entry {
    /// The position, with what the row leaves open taken from `defaults`.
    pub fn written(&self, defaults: &WrittenPosition) -> WrittenPosition {
        let seat = |own: Option<usize>, default: &Option<String>| {
            own.map(|seat| seat.to_string()).or_else(|| default.clone())
        };
        let mut written = WrittenPosition::new(&self.hands);
        written.turn = seat(self.turn, &defaults.turn);
        let defaults = if self.is_on_lead { &WrittenPosition::default() } else { defaults };
        written.table = self.table.clone().or_else(|| defaults.table.clone());
        written.table_by = seat(self.table_by, &defaults.table_by);
        written
    }

    /// The row's rules. `base` gives them if the row names no set, and changes the set if it does.
    /// The row's own `allow` and `ban` come last.
    pub fn resolve_rules(
        &self,
        base: impl FnOnce(Option<Rules>) -> Result<Rules, RulesError>,
    ) -> Result<Rules, RulesError> {
        // A proof, and so `ddz verify`, lists the switches that are on.
        let read = |text: &str| match text.starts_with('[') {
            true => Rules::from_switches([]).changed([text], [""]),
            false => Rules::from_recipe(text),
        };
        let rules = base(self.rules.as_deref().map(read).transpose()?)?;
        match (&self.allow, &self.ban) {
            (None, None) => Ok(rules),
            (allow, ban) => rules.changed(allow, ban),
        }
    }

    /// Seats the hands of `written`, which stand under `labels` if they come from columns.
    pub(super) fn read(
        written: &WrittenPosition,
        labels: &[(Label, &str)],
        options: &Options,
    ) -> Result<Entry, RowError> {
        let parting = if options.wants_several_hands() { Parting::Likely } else { Parting::Sure };
        let Seated { hands, turn, table, table_by } = written.seated(parting, Some(labels))?;
        if let Some(seat) = turn.max(table_by).filter(|&seat| seat > 2) {
            return Err(RowError::NotASeat(seat.to_string()));
        }
        let is_on_lead =
            table.is_none() && written.table.as_deref().is_some_and(|it| !is_blank(it));
        Ok(Entry { hands, turn, table, table_by, is_on_lead, ..Entry::default() })
    }

    /// The position in `text`, which has labels or separators between its hands.
    pub(super) fn of_text(text: &str, options: &Options) -> Result<Entry, RowError> {
        let mut entry = Entry::read(&WrittenPosition::new([text]), &[], options)?;
        if entry.hands.len() == 1 && options.wants_several_hands() {
            return Err(RowError::OneHand);
        }
        entry.hands.iter_mut().for_each(|hand| *hand = hand.trim_matches('"').to_owned());
        Ok(entry)
    }
}

impl From<WrittenError> for RowError {
    fn from(cause: WrittenError) -> RowError {
        match cause {
            WrittenError::NotASeat(_, text) => RowError::NotASeat(text),
            _ => RowError::Written(cause),
        }
    }
}
