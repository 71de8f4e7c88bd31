#!/usr/bin/env bash
# Runs cargo with a toolchain that can build WebAssembly. That is the usual one if it has the target or rustup can add
# it, and otherwise conda-forge's, which micromamba installs in the cache folder.
set -euo pipefail

target=wasm32-unknown-unknown
conda_version=1.96.0
conda="${XDG_CACHE_HOME:-$HOME/.cache}/burnish-rust-$conda_version"

has_target() {
  [ -d "$("$1" --print sysroot 2>/dev/null)/lib/rustlib/$target" ]
}

if has_target rustc || { ! has_target "$conda/bin/rustc" && rustup target add "$target"; }; then
  exec cargo "$@"
fi
if ! has_target "$conda/bin/rustc"; then
  command -v micromamba >/dev/null || { echo "Rust's $target target is missing: install rustup, or micromamba" >&2; exit 1; }
  micromamba create -y -q -p "$conda" -c conda-forge "rust=$conda_version" "rust-std-$target=$conda_version"
fi
PATH="$conda/bin:$PATH" exec cargo "$@"
