//! The extension module `ddz._native`. Doc comments on what it exports are Python docstrings;
//! the types are in `ddz/_native.pyi`.

mod analysis;
mod arena;
mod calls;
mod cards;
mod convert;
mod deal;
mod douzero;
mod errors;
mod game;
mod player;
mod plays;
mod position;
mod records;
mod rlcard;
mod rules;
mod solvers;
mod split;
mod vec_env;
mod view;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        analysis::Analysis,
        arena::{add_tallies, play_match},
        calls::answer,
        cards::{card_list, cards, counts},
        deal::Deal,
        douzero::{
            QuickGame, checked_action, copied_fields, feature_batch, get_obs, legal_actions,
            position_after,
        },
        errors::{get_language, set_language},
        game::Game,
        player::Player,
        plays::{classify, moves},
        position::{Position, to_position},
        records::Record,
        rlcard::{action_id, action_ids, id_action},
        rules::Rules,
        solvers::{exploit, prove, reply, solve, solve_batch, verify},
        split::{min_plays, split, splits},
        vec_env::VecEnv,
        view::SeatView,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        // What is public is for `ddz/__init__.py` to say.
        module.delattr("__all__")
    }
}
