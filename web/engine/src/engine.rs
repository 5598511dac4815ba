//! The one class that JavaScript sees.

use std::time::Duration;

use ddz::player::Weights;
use ddz::{Budget, api};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Little enough for a phone, whose browser closes a tab that takes a few hundred MiB.
const MEMORY_MIB: usize = 128;

#[wasm_bindgen(typescript_custom_section)]
const WATCH: &str = "export interface Watch { shouldStop(nodes: number): boolean }";

#[wasm_bindgen]
extern "C" {
    /// Hears of a search's progress, and says when it must stop.
    #[wasm_bindgen(typescript_type = "Watch")]
    pub type Watch;

    #[wasm_bindgen(method, js_name = shouldStop)]
    fn should_stop(this: &Watch, nodes: f64) -> bool;

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

impl Watch {
    pub fn over<T>(&self, search: impl FnOnce(&Budget<'_>) -> T) -> T {
        search(&Budget::unlimited().with_stop(&|nodes| self.should_stop(nodes as f64)))
    }
}

/// Answers JSON requests, and keeps what it proves for the next.
#[wasm_bindgen]
pub struct Engine(api::Engine);

#[wasm_bindgen]
impl Engine {
    /// Its tables may take `memory_mib`, or else 128 MiB.
    #[wasm_bindgen(constructor)]
    pub fn new(memory_mib: Option<usize>) -> Engine {
        let engine = api::Engine::new().with_memory_mib(memory_mib.unwrap_or(MEMORY_MIB));
        let engine = engine.with_entropy(|| (random() * 2f64.powi(53)) as u64);
        Engine(engine.with_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0)))
    }

    /// Takes the player's weights file, which hidden-hand ops need. It throws if that is damaged.
    #[wasm_bindgen(js_name = loadWeights)]
    pub fn load_weights(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        let weights = Weights::from_bytes(bytes)?;
        self.0 = std::mem::take(&mut self.0).with_weights(weights);
        Ok(())
    }

    /// The reply to a request. A bad one gets a reply too, with `error` and `code`.
    pub fn call(&mut self, request: &str, watch: Option<Watch>) -> String {
        let mut answer = |budget: &Budget<'_>| self.0.answer(request.as_bytes(), budget);
        match watch {
            Some(watch) => watch.over(answer),
            None => answer(&Budget::unlimited()),
        }
    }
}
