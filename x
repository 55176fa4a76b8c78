#!/usr/bin/env bash
# Madang's one entry point. Written for bash 3.2 and BSD tools, so that it runs on a Mac.
set -euo pipefail

ROOT=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd -P)

# shellcheck source=tools/x/common.sh
. "$ROOT/tools/x/common.sh"
# shellcheck source=tools/x/toolchain.sh
. "$ROOT/tools/x/toolchain.sh"
# shellcheck source=tools/x/services.sh
. "$ROOT/tools/x/services.sh"
# shellcheck source=tools/x/run.sh
. "$ROOT/tools/x/run.sh"
# shellcheck source=tools/x/checks.sh
. "$ROOT/tools/x/checks.sh"

usage() {
  cat <<'USAGE'
Usage: ./x COMMAND [ARGS]

  dev      Build, migrate and serve everything at http://127.0.0.1:54321
  test     Run every test on a throwaway stack, or one group of them
  lint     Check the Rust, shell, TypeScript and SQL
  demo     Play the games against the running stack and print the story
  sim      Play under injected faults and check that nothing is lost
  bench    Measure latency, throughput, CPU and memory
  build    Build the release into dist/
  catalog  Check the content catalogs and their balance
  dict     Look up, edit and import the word chain's words
  schema   Show where sql/ and the migrations differ
  api      Generate the OpenAPI document and the client's types
  deploy   Deploy to Supabase and Cloudflare
  doctor   Check a running deployment
  admin    Run the game: figures, players, moderation, settings and maintenance
  replay   Replay a recorded match
  record   Keep a release as files, for the tests of compatibility

Each command installs what it lacks, and has --help.
CATALOG_DIR names a folder of your own catalogs, VECTORS_DIR one of test vectors.
USAGE
}

command=${1:---help}
[ $# -eq 0 ] || shift
prepare_environment

case $command in
  dev) run_dev "$@" ;;
  test) run_tests "$@" ;;
  lint) run_lint "$@" ;;
  demo | sim | bench) run_script "$command" "tests/$command" "$@" ;;
  record) run_script record tests/promises/record "$@" ;;
  schema) run_schema "$@" ;;
  build | catalog | dict | api | deploy | doctor | admin | replay) run_cli "$command" "$@" ;;
  help | -h | --help) usage ;;
  *) die "There is no command '$command': see ./x --help." ;;
esac
