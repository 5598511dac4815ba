//! The network kernel alone, as a WebAssembly module for `kernel.test.mjs`. With `simd128` it is the
//! one that the page runs, and without it the plain one.
#![allow(unused)]

#[path = "../../src/net/kernel.rs"]
mod kernel;
#[cfg(target_feature = "simd128")]
#[path = "../../src/net/wasm.rs"]
mod wasm;

use std::array::from_fn;

use kernel::{Kernel, Plain, Sums};

#[unsafe(no_mangle)]
pub extern "C" fn has_vectors() -> bool {
    cfg!(target_feature = "simd128")
}

/// A hash of every sum and unit, for the player's shape, the guide's, and a wider one.
#[unsafe(no_mangle)]
pub extern "C" fn digest(seed: u32) -> u32 {
    layers::<256, 64>(seed) ^ layers::<64, 32>(seed) ^ layers::<576, 80>(seed)
}

/// The numbers span their whole ranges, so that sums wrap.
fn layers<const WIDTH: usize, const UNITS: usize>(seed: u32) -> u32 {
    let mut state = u64::from(seed);
    let mut next = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 32) as u32
    };
    let start = Sums(from_fn(|_| next() as i16));
    let rows: [[u8; WIDTH]; 8] = from_fn(|_| from_fn(|_| next() as u8));
    let features: Vec<u16> = (0..seed % 10).map(|_| next() as u16 % 8).collect();
    let weights: Vec<[[i16; 2]; UNITS]> =
        (0..WIDTH / 2).map(|_| from_fn(|_| from_fn(|_| next() as i16))).collect();
    let sums = Plain.sum_rows(&start, &rows, &features);
    let units = Plain.layer(&sums, &weights, &from_fn(|_| next() as i32));
    let numbers = sums.0.map(i32::from).into_iter().chain(units);
    numbers.fold(0, |hash, number| (hash.rotate_left(5) ^ number as u32).wrapping_mul(0x9e37_79b9))
}
