//! Links the release binary so that it starts sooner. A contest input is answered in about two
//! milliseconds, of which loading the unwinder's shared library and relocating the program's own
//! tables would be a fifth.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|found| found == value);
    let is_usual_linux = ["HOST", "TARGET"].iter().all(|name| is(name, "x86_64-unknown-linux-gnu"));
    // Whoever chooses flags or a linker, as a distribution does, gets exactly what they chose.
    let is_customised = !is("CARGO_ENCODED_RUSTFLAGS", "") || env::var_os("RUSTC_LINKER").is_some();
    if !is("PROFILE", "release") || !is_usual_linux || is_customised {
        return;
    }
    let Ok(found) = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output() else { return };
    let unwinder = String::from_utf8_lossy(&found.stdout).trim().to_owned();
    if Path::new(&unwinder).is_absolute() {
        for argument in ["-Wl,--whole-archive", &unwinder, "-Wl,--no-whole-archive", "-no-pie"] {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
}
