//! Generates the tables and the kernel into `OUT_DIR`, where the crate includes them from.
//!
//! `generated/` holds the same bytes for people to read. It is written only when `make` asks,
//! because a script that always wrote to the source tree would fail on a read-only one and
//! break `cargo package`.

#[path = "src/codegen/mod.rs"]
mod codegen;

use std::path::Path;
use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/codegen");
    println!("cargo::rerun-if-env-changed=NINEFOLD_REGENERATE");
    // The tests hand this to `cc`, which otherwise learns it only inside a build script.
    println!("cargo::rustc-env=NINEFOLD_HOST={}", env::var("HOST")?);

    codegen::write(Path::new(&env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?))?;
    if env::var_os("NINEFOLD_REGENERATE").is_some() {
        codegen::write(Path::new("generated"))?;
    }
    Ok(())
}
