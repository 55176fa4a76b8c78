# shellcheck shell=bash
# Messages, the environment, and the two installers.

LOCAL=$ROOT/.local
TOOLCHAIN=$LOCAL/toolchain

say() { printf '%s\n' "$*" >&2; }

die() {
  say "$*"
  exit 1
}

have() { command -v "$1" >/dev/null 2>&1; }

wants_help() {
  local argument
  for argument in "$@"; do
    case $argument in -h | --help) return 0 ;; esac
  done
  return 1
}

# at_least 1.96.0 1.91: compares the major and minor numbers.
at_least() {
  local pattern='^([0-9]+)\.([0-9]+)' major=${2%.*} minor=${2#*.}
  [[ $1 =~ $pattern ]] || return 1
  [ $((BASH_REMATCH[1] * 1000 + BASH_REMATCH[2])) -ge $((major * 1000 + minor)) ]
}

# with_timeout SECONDS COMMAND...: macOS has no timeout(1).
with_timeout() {
  local ticks=$(($1 * 5)) pid
  shift
  "$@" &
  pid=$!
  while [ $((ticks -= 1)) -gt 0 ] && kill -0 "$pid" 2>/dev/null; do sleep 0.2; done
  kill "$pid" 2>/dev/null || true
  wait "$pid"
}

prepare_environment() {
  local name
  # Cargo prefers rustup's clippy and rustfmt to the toolchain's, unless their folder has a place in PATH.
  export PATH=$ROOT/node_modules/.bin:$TOOLCHAIN/bin:$PATH:${CARGO_HOME:-${HOME:-}/.cargo}/bin
  export DO_NOT_TRACK=1 WRANGLER_SEND_METRICS=false CLOUDFLARE_CF_FETCH_ENABLED=false
  # Cargo runs each crate's tests from that crate's folder.
  for name in CATALOG_DIR DICTIONARY_DIR VECTORS_DIR; do
    case ${!name:-} in '' | /*) ;; *) export "$name=$PWD/${!name}" ;; esac
  done
}

# conda_install PREFIX PACKAGE...
conda_install() {
  local prefix=$1 verb=create
  shift
  have micromamba || return 1
  [ ! -d "$prefix/conda-meta" ] || verb=install
  say "Installing $* from conda-forge into $prefix"
  mkdir -p "$LOCAL"
  micromamba "$verb" --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$@" >&2 || return 1
  hash -r
}

is_root() { [ "$EUID" -eq 0 ]; }

can_use_apt() { is_root && [ -f /etc/debian_version ] && have apt-get; }

apt_update() {
  [ -z "${APT_IS_UPDATED:-}" ] || return 0
  APT_IS_UPDATED=1
  say "Updating apt's package lists"
  apt-get update -qq >&2 || true
}

apt_install() {
  can_use_apt || return 1
  apt_update
  say "Installing $* with apt"
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null || return 1
  hash -r
}
