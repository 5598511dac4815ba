//! What the commands of hidden-hand play share.

use ddz::text::Fault;

/// Starts a fault with the option that it blames.
pub fn naming_option(fault: Fault) -> Fault {
    match fault.field().map(|field| format!("--{}", field.replace('_', "-"))) {
        Some(option) => fault.at(option),
        None => fault,
    }
}

/// `~62%`. It never reads as sure either way.
pub fn estimate(chance: f32) -> String {
    match (100.0 * chance).round() {
        ..1.0 => "<1%".to_owned(),
        100.0.. => ">99%".to_owned(),
        percent => format!("~{percent}%"),
    }
}
