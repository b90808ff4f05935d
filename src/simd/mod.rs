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
mod portable;

pub(crate) use dispatch::Backend;
pub(crate) use lanes::{LaneMask, Lanes, Octet, Pass, Task, Word};
