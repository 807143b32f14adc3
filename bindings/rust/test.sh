#!/usr/bin/env bash
# Usage: bindings/rust/test.sh [PREFIX]
# Lints and tests the crate against build/, as `make test-rust` does. Given an installed prefix, it
# only runs the example against that.
set -euo pipefail
prefix=${1:+$(realpath "$1")}
cd "$(dirname "$0")"

build=$(realpath ../../build)
export HALFSTEP_DIR=${prefix:-$build} CARGO_TARGET_DIR=$build/rust CARGO_NET_OFFLINE=true
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false RUSTDOCFLAGS="--deny warnings"
# The manual's code writes a file there.
export TMPDIR=$CARGO_TARGET_DIR/tmp
mkdir -p "$TMPDIR"

has_rust() {
    cargo fmt --version && cargo clippy --version
} >/dev/null 2>&1

if ! has_rust; then
    toolchain=$build/rust-toolchain
    PATH=$toolchain/bin:$PATH
    if ! has_rust && command -v micromamba >/dev/null; then
        echo "Installing Rust from conda-forge in $toolchain"
        micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge rust=1.95
    fi
    if ! has_rust; then
        echo "This needs Rust 1.85 or later, with cargo, clippy and rustfmt." >&2
        echo "Install those, or micromamba to have them fetched, and try again." >&2
        exit 1
    fi
fi

if [[ -z $prefix ]]; then
    refusal=$(HALFSTEP_DIR=$PWD cargo check 2>&1) || true
    if [[ $refusal != *"has no libhalfstep.so"* ]]; then
        printf '%s\n' "A folder without the library must be refused by name:" "$refusal" >&2
        exit 1
    fi
    cargo fmt --check
    cargo clippy --all-targets -- --deny warnings
    cargo doc --quiet
    cargo test --quiet
fi
cargo run --quiet --example fashion_mnist 200
