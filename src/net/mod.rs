//! What the solver's guide and the hidden-hand player share: integer layers that give the same
//! result on every CPU, with vector instructions picked at run time.

mod kernel;
pub(crate) mod math;
mod network;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use kernel::{Cpu, Kernel, Plain, Sums, with_kernel};
pub(crate) use network::*;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{Avx2, Avx512};
