//! Joins the built-in problems' scripts, and gives the linker its options.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const PROBLEMS: &str = "scripts/problems";
/// `benches/order_start.py` writes it.
const FIRST_FUNCTIONS: &str = "src/start.order";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/build.rs");
    println!("cargo::rerun-if-changed={PROBLEMS}");
    println!("cargo::rerun-if-changed={FIRST_FUNCTIONS}");
    let out = PathBuf::from(setting("OUT_DIR"));
    widen_stack();
    shorten_start(&out)?;
    join_problems(&out)
}

/// Gives the main thread on Windows the stack that it has on Unix. The deepest script takes about
/// half of the 1 MiB that is usual there, which leaves too much to the optimiser.
fn widen_stack() {
    if is("CARGO_CFG_TARGET_OS", "windows") {
        let option = if is("CARGO_CFG_TARGET_ENV", "msvc") { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={option}{}", 8 << 20);
    }
}

fn shorten_start(out: &Path) -> io::Result<()> {
    if !is("CARGO_CFG_TARGET_OS", "linux") || !is("CARGO_CFG_TARGET_ENV", "gnu") {
        return Ok(());
    }
    // The unwinder is linked in. As a shared library it takes a tenth of a short run to load.
    println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    if is("PROFILE", "release") {
        // Left where they are, the functions that a short run calls make the system map most of the program.
        let (names, script) = (fs::read_to_string(FIRST_FUNCTIONS)?, out.join("start.ld"));
        let sections = String::from_iter(names.lines().map(|name| format!("*(.text.*{name})\n")));
        fs::write(&script, format!("SECTIONS {{ .text.start : {{\n{sections}}} }} INSERT BEFORE .text;\n"))?;
        let option = format!("-T{}", script.display());
        if linker_takes(&option, out)? {
            println!("cargo::rustc-link-arg-bins={option}");
        }
    }
    Ok(())
}

/// Whether an empty program can be linked with `option`. Some linkers, such as mold, take no such script.
fn linker_takes(option: &str, out: &Path) -> io::Result<bool> {
    fs::write(out.join("empty.rs"), "fn main() {}")?;
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.arg(out.join("empty.rs")).arg("--out-dir").arg(out).args(["--target", &setting("TARGET")]);
    rustc.args(setting("CARGO_ENCODED_RUSTFLAGS").split('\x1f').filter(|flag| !flag.is_empty()));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    Ok(rustc.arg(format!("-Clink-arg={option}")).output()?.status.success())
}

fn setting(variable: &str) -> String {
    env::var(variable).expect("Cargo sets it")
}

fn is(variable: &str, value: &str) -> bool {
    env::var(variable).is_ok_and(|found| found == value)
}

/// Writes the two files that `catalogue/built_in.rs` includes.
fn join_problems(out: &Path) -> io::Result<()> {
    let mut files =
        fs::read_dir(PROBLEMS)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    files.sort();
    let (mut index, mut scripts) = (String::new(), String::new());
    for file in files {
        let Some(name) = file.to_str().and_then(|file| file.strip_suffix(".spin")) else { continue };
        let script = fs::read_to_string(Path::new(PROBLEMS).join(&file))?;
        index += &format!("{name} {}\n", script.len());
        scripts += &script;
    }
    fs::write(out.join("problems.index"), index)?;
    fs::write(out.join("problems.spin"), scripts)
}
