//! Gives the linker options that make the program smaller or quicker to start, where this machine takes them.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const FOR_RELEASE: &[&str] = &[
    // Generic code leaves many functions with the same instructions. GNU ld lacks this.
    // Data must stay apart: with `--ignore-data-address-equality` the program crashes.
    "-Wl,--icf=all",
    // A program that is linked so starts only with glibc 2.36 or later.
    "-Wl,-z,pack-relative-relocs",
];

/// The tests start the program very often, and each start would relocate a million addresses.
const FOR_DEVELOPMENT: &[&str] = &["-no-pie"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_native_linux = variable("CARGO_CFG_TARGET_OS") == "linux" && variable("HOST") == variable("TARGET");
    let options = if variable("PROFILE") == "release" { FOR_RELEASE } else { FOR_DEVELOPMENT };
    for option in options.iter().filter(|option| is_native_linux && works(option)) {
        println!("cargo::rustc-link-arg-bins={option}");
    }
}

/// Whether an empty program links with `option`, and then runs.
fn works(option: &str) -> bool {
    let program = PathBuf::from(variable("OUT_DIR")).join("probe");
    let source = program.with_extension("rs");
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg(&source).arg("-o").arg(&program).arg(format!("-Clink-arg={option}"));
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    fs::write(source, "fn main() {}").is_ok() && succeeds(&mut rustc) && succeeds(&mut Command::new(program))
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
