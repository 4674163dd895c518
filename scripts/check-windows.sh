#!/bin/sh
# Type-checks the program for Windows. Run it after changing code under `cfg(windows)`, and before a release.
# It needs micromamba or rustup.
set -eu
cd "$(dirname "$0")/.."
windows=x86_64-pc-windows-msvc
if command -v micromamba >/dev/null; then
    library=$PWD/target/windows-std
    rm -rf "$library"
    micromamba create --quiet --yes --prefix "$library" --channel conda-forge \
        "rust-std-$windows=$(rustc --version | cut -d ' ' -f 2)"
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="--sysroot=$library"
else
    rustup target add "$windows"
fi
cargo check --locked --target "$windows" --target-dir target/windows
