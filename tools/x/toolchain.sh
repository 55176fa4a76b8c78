# shellcheck shell=bash
# Rust, Node and shellcheck: the machine's own where they will do, otherwise conda-forge's.

MIN_RUST=1.91
MIN_NODE=22.19
# The compiler and its wasm library must be the very same version.
CONDA_RUST=1.96.0
WASM=wasm32-unknown-unknown

has_rust() {
  local version
  have cargo && version=$(rustc --version 2>/dev/null) && at_least "${version#rustc }" "$MIN_RUST"
}

has_wasm_target() { [ -d "$(rustc --print target-libdir --target "$WASM" 2>/dev/null)" ]; }

has_rust_linters() { cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1; }

install_rust() { conda_install "$TOOLCHAIN" "rust=$CONDA_RUST" "rust-std-$WASM=$CONDA_RUST"; }

try_rustup() {
  has_rust && have rustup || return 1
  say "Trying rustup $*"
  with_timeout 30 rustup "$@" >/dev/null 2>&1
}

need_rust() {
  has_rust || install_rust || die "Install Rust $MIN_RUST or later with rustup, or install micromamba for ./x to do it."
}

need_rust_wasm() {
  need_rust
  has_wasm_target || { try_rustup target add "$WASM" && has_wasm_target; } || install_rust ||
    die "Run 'rustup target add $WASM', or install micromamba for ./x to bring a Rust that has it."
}

need_rust_linters() {
  has_rust_linters || { try_rustup component add rustfmt clippy && has_rust_linters; } || install_rust ||
    die "Run 'rustup component add rustfmt clippy', or install micromamba for ./x to bring a Rust that has them."
}

# Early 23 releases are newer than the minimum, yet cannot run TypeScript.
has_node() { at_least "$(node -p 'process.features.typescript ? process.versions.node : ""' 2>/dev/null)" "$MIN_NODE"; }

INSTALLED_LOCK=$ROOT/node_modules/.installed-lock.json

has_node_modules() { cmp -s "$ROOT/package-lock.json" "$INSTALLED_LOCK"; }

need_node() {
  has_node || conda_install "$TOOLCHAIN" nodejs=24 ||
    die "Install Node $MIN_NODE or later, or install micromamba for ./x to do it."
  has_node_modules && return
  have npm || die "Install npm, which comes with Node."
  say "Installing the npm packages"
  (cd "$ROOT" && npm ci --include=dev --loglevel=error >&2) || die "npm ci failed."
  cp "$ROOT/package-lock.json" "$INSTALLED_LOCK"
}

find_shellcheck() { have shellcheck || conda_install "$TOOLCHAIN" shellcheck; }
