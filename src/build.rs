//! Tells the linker what the binary needs on each system.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    if is("CARGO_CFG_TARGET_OS", "windows") {
        enlarge_stack();
    } else {
        link_statically();
    }
}

fn is(variable: &str, value: &str) -> bool {
    env::var(variable).is_ok_and(|found| found == value)
}

/// Gives the main thread the stack that it has on Unix. The deepest script takes about half of the
/// 1 MiB that is usual on Windows, which leaves too much to the optimiser.
fn enlarge_stack() {
    let option = if is("CARGO_CFG_TARGET_ENV", "msvc") { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg-bins={option}{}", 8 << 20);
}

/// Links the release binary statically on Linux, so that it starts sooner: a contest input is
/// answered in about two milliseconds, and loading shared libraries would add a quarter to that.
///
/// Cargo's own switch, `crt-static`, breaks procedural macros unless the build names a `--target`.
/// So this puts a folder first on the linker's path, in which each system library that the standard
/// library asks for is a linker script that names the archives.
fn link_statically() {
    let is_usual_linux = ["HOST", "TARGET"].iter().all(|name| is(name, "x86_64-unknown-linux-gnu"));
    // Whoever chooses flags or a linker, as a distribution does, gets exactly what they chose.
    let is_customised = !is("CARGO_ENCODED_RUSTFLAGS", "") || env::var_os("RUSTC_LINKER").is_some();
    if is("PROFILE", "release")
        && is_usual_linux
        && !is_customised
        && let Some(folder) = archives_folder()
    {
        println!("cargo::rustc-link-arg-bins=-L{}", folder.display());
        println!("cargo::rustc-link-arg-bins=-static-pie");
    }
}

/// `None` where the system lacks an archive, and the binary is then linked as usual.
fn archives_folder() -> Option<PathBuf> {
    system_file("rcrt1.o")?;
    let archives = ["libc.a", "libm.a", "libgcc_eh.a", "libgcc.a"].map(system_file);
    let script = format!("GROUP({})", archives.into_iter().collect::<Option<Vec<_>>>()?.join(" "));
    let folder = PathBuf::from(env::var_os("OUT_DIR")?);
    for library in ["c", "m", "dl", "pthread", "rt", "util", "gcc_s"] {
        fs::write(folder.join(format!("lib{library}.a")), &script).ok()?;
    }
    Some(folder)
}

/// The quoted path at which the C compiler finds `name`.
fn system_file(name: &str) -> Option<String> {
    let answer = Command::new("cc").arg(format!("-print-file-name={name}")).output().ok()?;
    let path = String::from_utf8(answer.stdout).ok()?;
    path.starts_with('/').then(|| format!("\"{}\"", path.trim_end()))
}
