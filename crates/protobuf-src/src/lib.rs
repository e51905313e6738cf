//! Gives Lance's build scripts a prebuilt `protoc`.

use std::path::PathBuf;

/// The path of a `protoc` for the build machine: `$PROTOC` if set, else the vendored one.
pub fn protoc() -> PathBuf {
    std::env::var_os("PROTOC").map(PathBuf::from).unwrap_or_else(|| {
        protoc_bin_vendored::protoc_bin_path()
            .expect("no prebuilt protoc for this platform: install one and set PROTOC to its path")
    })
}
