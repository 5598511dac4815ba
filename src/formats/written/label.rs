//! The name of a seat, as it stands over a column or before a hand: `农民1`, `上家（地主）`.

use super::vocabulary::{Relation, SCREEN_SIDES, SEAT_WORDS, SHORT_NOTES, Word};
use crate::cards::{is_among, name_key, plain};
use crate::game::Side;

/// All that a name says about its seat. The default says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Label {
    pub side: Option<Side>,
    pub relation: Option<Relation>,
    pub ordinal: Option<u8>,
    pub says_hand: bool,
    pub says_seat: bool,
    pub leads: bool,
}

impl Label {
    /// Reads a name that is made of seat words alone. Notes in brackets count if they are too.
    pub fn read(text: &str) -> Option<Label> {
        let (name, notes) = without_notes(text);
        let key = name_key(&name);
        let mut label = Label::default().with(&key)?;
        for note in &notes {
            if is_among(note, SCREEN_SIDES) {
                return None;
            }
            let key = name_key(note);
            let long = SHORT_NOTES.iter().find(|(short, _)| *short == key).map(|&(_, long)| long);
            // `2 cards` is a count, and so is the number after a seat that needs none.
            let is_count = key.starts_with(char::is_numeric)
                && (key.len() > 1 || key == "3" || label.side != Some(Side::Peasants));
            label = label.with(long.unwrap_or(&key)).filter(|_| !is_count).unwrap_or(label);
        }
        // `A` and `2` alone are cards, and `p` a pass.
        let says_only_a_letter = key.len() == 1;
        (label != Label::default() && !says_only_a_letter).then_some(label)
    }

    /// Whether this tells its seat from the others.
    pub fn is_specific(self) -> bool {
        self.side.is_some() || self.relation.is_some() || self.ordinal.is_some()
    }

    /// The label that can only mean this one of three seats.
    #[cfg(feature = "formats")]
    pub fn of_seat(seat: usize) -> Label {
        let relation = [None, Some(Relation::AfterLandlord), Some(Relation::BeforeLandlord)][seat];
        Label { side: Some(Side::of(seat)), relation, ..Label::default() }
    }

    /// Whether both peasants may have this label.
    #[cfg(feature = "formats")]
    pub fn may_repeat(self) -> bool {
        let is_shared =
            self.side == Some(Side::Peasants) || self.relation == Some(Relation::Opponent);
        is_shared && self.ordinal.is_none()
    }

    fn with(mut self, mut key: &str) -> Option<Label> {
        fn set<T: PartialEq + Copy>(part: &mut Option<T>, value: T) -> Option<()> {
            (*part.get_or_insert(value) == value).then_some(())
        }
        let mut sides = 0;
        while !key.is_empty() {
            let (name, word) = first_word(key)?;
            // Two sides are two labels, perhaps with a card between them.
            sides += usize::from(matches!(word, Word::Side(_)));
            match word {
                _ if sides > 1 => return None,
                Word::Side(side) => set(&mut self.side, side)?,
                Word::Relation(relation) => set(&mut self.relation, relation)?,
                Word::Ordinal(_) if self.ordinal.is_some() => return None,
                Word::Ordinal(ordinal) => self.ordinal = Some(ordinal),
                Word::Seat => self.says_seat = true,
                Word::Hand => self.says_hand = true,
                Word::Leads => self.leads = true,
                Word::Filler => {}
            }
            key = &key[name.len()..];
        }
        Some(self)
    }
}

/// The longest seat word that `key` starts with.
pub(crate) fn first_word(key: &str) -> Option<(&'static str, Word)> {
    let words = SEAT_WORDS.iter().flat_map(|&(names, word)| {
        names.split_whitespace().filter(|name| key.starts_with(name)).map(move |name| (name, word))
    });
    words.max_by_key(|(name, _)| name.len())
}

/// The text outside brackets, and that within each pair.
pub(crate) fn without_notes(text: &str) -> (String, Vec<String>) {
    let (mut name, mut notes, mut depth) = (String::new(), Vec::new(), 0_usize);
    for symbol in text.chars().filter_map(plain) {
        match symbol {
            '(' | '[' => {
                depth += 1;
                notes.push(String::new());
            }
            ')' | ']' => depth = depth.saturating_sub(1),
            ',' if depth > 0 => notes.push(String::new()),
            _ => notes.last_mut().filter(|_| depth > 0).unwrap_or(&mut name).push(symbol),
        }
    }
    if name.trim().is_empty() && !notes.is_empty() {
        name = notes.remove(0);
    }
    (name, notes)
}
