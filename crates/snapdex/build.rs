//! Gives a release build the linker's options that make it smaller, where this machine's linker and C library take them.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const OPTIONS: [&str; 2] = [
    // Generic code leaves many functions with the same instructions. GNU ld lacks this.
    // Data must stay apart: with `--ignore-data-address-equality` the program crashes.
    "-Wl,--icf=all",
    // A program that is linked so starts only with glibc 2.36 or later.
    "-Wl,-z,pack-relative-relocs",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_native_linux = variable("CARGO_CFG_TARGET_OS") == "linux" && variable("HOST") == variable("TARGET");
    if variable("PROFILE") == "release" && is_native_linux {
        for option in OPTIONS.into_iter().filter(|option| works(option)) {
            println!("cargo::rustc-link-arg-bins={option}");
        }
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
