//! A written position with its labels and seat names resolved, and its cards still as text.

use super::label::{Label, without_notes};
use super::pasted::{self, Heading, Part, Parting};
use super::seating::Seating;
use super::vocabulary::NOTHING;
use super::{Field, WrittenError, WrittenPosition};
use crate::cards::{Hand, is_among, plain, quote};
use crate::game::Move;

pub(crate) struct Seated {
    pub hands: Vec<String>,
    pub turn: Option<usize>,
    pub table: Option<String>,
    pub table_by: Option<usize>,
}

impl WrittenPosition {
    /// `parting` applies if there is just one text. Texts from a batch file have lost their
    /// list numbers already, and come with the labels and names of their `columns`, if any.
    pub(crate) fn seated(
        &self,
        parting: Parting,
        columns: Option<&[(Label, &str)]>,
    ) -> Result<Seated, WrittenError> {
        let parting = if self.hands.len() == 1 { parting } else { Parting::Never };
        let given = [&self.turn, &self.table, &self.table_by];
        let mut fields = given.map(|text| text.as_deref().filter(|text| !is_blank(text)));
        let mut hands: Vec<(Label, &str, &str)> = Vec::new();
        for (index, text) in self.hands.iter().enumerate() {
            let parts = pasted::parts(text, parting, columns.is_none())?;
            let column =
                columns.and_then(|columns| columns.get(index)).filter(|_| parts.len() == 1);
            for Part { heading, name, text } in parts {
                match heading {
                    // `农民先出` on a line of its own.
                    Heading::Hand(label) if label.leads && text.is_empty() => {
                        set(&mut fields, Field::Turn, name)?
                    }
                    Heading::Hand(label) => {
                        let (label, name) =
                            column.filter(|_| name.is_empty()).copied().unwrap_or((label, name));
                        hands.push((label, name, text));
                    }
                    Heading::Other(field) => set(&mut fields, field, text)?,
                }
            }
        }
        // In `地主(3)：345 农民(2)：6K 农民(1)：7` the numbers count the cards.
        let counts_cards = |&(_, name, text): &(Label, &str, &str)| {
            let count = text.parse::<Hand>().map(|hand| hand.len().to_string());
            name.contains(['(', '（']) && count.is_ok_and(|count| without_notes(name).1 == [count])
        };
        if columns.is_none_or(<[_]>::is_empty)
            && hands.iter().all(|hand| !hand.1.is_empty() && counts_cards(hand))
        {
            hands.iter_mut().for_each(|(label, name, _)| {
                *label = Label::read(&without_notes(name).0).unwrap_or(*label)
            });
        }
        let seating = match hands.iter().all(|(label, ..)| *label == Label::default()) {
            true => Seating::unlabelled(hands.len()),
            false => {
                Seating::new(hands.iter().map(|&(label, ..)| label).collect()).ok_or_else(|| {
                    let names = hands
                        .iter()
                        .map(|&(_, name, text)| if name.is_empty() { text } else { name });
                    WrittenError::Seating(names.map(quote).collect())
                })?
            }
        };
        let [turn, mut table, mut table_by] = fields;
        // `--table 农民：66`
        if let Some(("", parts)) = table.map(pasted::labelled_parts)
            && let [Part { heading: Heading::Hand(_), name, text }] = parts[..]
        {
            (table, table_by) = (Some(text), table_by.or(Some(name)));
        }
        let turn = turn.map(|text| seat(text, &seating, Some(Field::Turn), None)).transpose()?;
        let turn = turn.or(seating.leader());
        let mover = Some(turn.unwrap_or(0));
        let table_by = table_by.map(|text| seat(text, &seating, Some(Field::TableBy), mover));
        Ok(Seated {
            hands: seating.arrange(hands.iter().map(|&(.., text)| text.to_owned()).collect()),
            turn,
            table: table.filter(|text| !Move::is_pass_word(text)).map(str::to_owned),
            table_by: table_by.transpose()?,
        })
    }
}

/// `fields` are the turn, the table and who made it.
fn set<'a>(
    fields: &mut [Option<&'a str>; 3],
    field: Field,
    text: &'a str,
) -> Result<(), WrittenError> {
    let index = [Field::Turn, Field::Table].iter().position(|&other| other == field).unwrap_or(2);
    match is_blank(text) || *fields[index].get_or_insert(text) == text {
        true => Ok(()),
        false => Err(WrittenError::Twice(field)),
    }
}

/// Whether `text` says that there is nothing: `-`, `无`, `None`, `[]`.
pub(crate) fn is_blank(text: &str) -> bool {
    let is_mark = |symbol: char| symbol.is_whitespace() || "-/\\[]()\"'".contains(symbol);
    !text.starts_with(|first: char| first.is_ascii_digit())
        && (text.chars().filter_map(plain).all(is_mark) || is_among(text, NOTHING))
}

pub(crate) fn seat(
    text: &str,
    seating: &Seating,
    field: Option<Field>,
    mover: Option<usize>,
) -> Result<usize, WrittenError> {
    let digits: String = text.trim().chars().filter_map(plain).collect();
    // A column with gaps comes back from a data frame with `1.0` for `1`.
    if let Ok(number) = digits.strip_suffix(".0").unwrap_or(&digits).parse() {
        return Ok(number);
    }
    let label = Label::read(text).filter(|label| label.is_specific());
    match label.map_or_else(Vec::new, |label| seating.meant_by(label, mover))[..] {
        [seat] => Ok(seat),
        [] => Err(WrittenError::NotASeat(field, quote(text))),
        _ => Err(WrittenError::WhichSeat(field, quote(text))),
    }
}
