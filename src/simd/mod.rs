//! Vectors of 16-bit lanes, one back end for each instruction set, and the choice among them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod binary;
mod dispatch;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg_attr(not(feature = "variant"), allow(dead_code))]
mod numbers;
mod packed;
mod pair;
pub(crate) mod places;
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod portable;
mod quad;
#[cfg(not(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128"))))]
mod scalar;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;
mod wide;

pub(crate) use dispatch::Backend;
pub(crate) use lanes::{AT_REST, Boxes, Counted, LaneMask, Lanes, Octet, Pass, Ranked, Task, Word};
pub(crate) use numbers::{Numbers, Table};
pub(crate) use wide::Wide;
