#!/usr/bin/env bash
# Type-checks and lints the Windows code on Linux or macOS. Nothing is linked or run.
# Without rustup's Windows target, it needs micromamba, and keeps conda-forge's standard library in .cache/.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-msvc
if [[ ! -d "$(rustc --print sysroot)/lib/rustlib/$target" ]]; then
  version=$(rustc --version | cut -d' ' -f2)
  sysroot="$PWD/.cache/rust-std-$target-$version"
  if [[ ! -f "$sysroot/complete" ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "Run \"rustup target add $target\", or install micromamba." >&2
      exit 2
    fi
    rm -rf "$sysroot"
    micromamba create --yes --quiet --no-deps --override-channels --channel conda-forge \
      --prefix "$sysroot" "rust-std-$target=$version"
    touch "$sysroot/complete"
  fi
  # This form allows spaces in the path. With --target, it does not reach build scripts and macros.
  export CARGO_ENCODED_RUSTFLAGS="--sysroot=$sysroot"
fi
cargo clippy --package ddr-workspace --all-targets --target "$target" -- -D warnings
