# shellcheck shell=bash
# ./x test and ./x lint. Every check runs even after one fails, and the end names those that failed or were skipped.

FAILED=
SKIPPED=

# check NAME COMMAND...
check() {
  local name=$1
  shift
  say "== $name"
  "$@" || FAILED="$FAILED${FAILED:+, }$name"
}

# skip NAME WHAT_TO_INSTALL
skip() { SKIPPED="${SKIPPED}Skipped: $1 (install $2)"$'\n'; }

report() {
  printf '%s' "$SKIPPED" >&2
  [ -z "$FAILED" ] || die "Failed: $FAILED"
  [ -z "$SKIPPED" ] || [ "${CI:-}" != true ] || die "Failed: with CI=true no check may be skipped."
  say "Passed."
}

# node_tests GROUP [FILTER]: the files with FILTER in their names, or else the tests with it in theirs.
node_tests() {
  local group=$1 filter=${2:-}
  if compgen -G "tests/$group/*$filter*.test.ts" >/dev/null; then
    node --test --test-concurrency=1 "tests/$group/*$filter*.test.ts"
  else
    node --test --test-concurrency=1 --test-name-pattern="$filter" "tests/$group/*.test.ts"
  fi
}

# need_test_tools GROUP
need_test_tools() {
  need_build_tools
  need_postgres
  has_extension pg_cron || skip "the real pg_cron, for which a timer stands in" "pg_cron for $POSTGRES_BIN"
  find_postgres17 || skip "the tests on Postgres 17" micromamba
  case $1 in all | e2e | operate) find_pgbouncer || skip "the tests of the socket" PgBouncer ;; esac
  case $1 in all | e2e) find_chromium || skip "the browser tests" "Chromium or Chrome, or set CHROMIUM_BIN" ;; esac
}

# The tests of the socket are skipped without PGBOUNCER_BIN.
build_for_tests() {
  madang build
  [ -z "${PGBOUNCER_BIN:-}" ] || madang build --hyperdrive
}

# Each half has a stack, and much of its time is waiting. The browser's gives way, and its report comes last.
both_e2e_halves() {
  local output pid status=0
  output=$(mktemp)
  nice node tests/e2e/main.ts --browser >"$output" 2>&1 &
  pid=$!
  node tests/e2e/main.ts --no-browser || status=1
  wait "$pid" || status=1
  cat "$output"
  rm "$output"
  return "$status"
}

# e2e_tests [FILTER]
e2e_tests() {
  if [ $# -eq 0 ]; then check e2e both_e2e_halves; else check e2e node tests/e2e/main.ts "$@"; fi
  case ${1:-once} in
    *once*) [ -z "${PGBOUNCER_BIN:-}" ] || check "exactly once, by the socket" env HYPERDRIVE=on node tests/e2e/main.ts exactly-once ;;
  esac
}

run_tests() {
  local group=${1:-all}
  if wants_help "$@"; then
    cat <<'USAGE'
Usage: ./x test [GROUP [FILTER]]

Installs what is missing, then runs every test on throwaway stacks with ports of their own.

  rules     The game rules. Needs only Rust
  stack     The local stack and its stand-ins
  database  The schema, its rights and its migrations
  operate   The operator's commands
  promises  What each release offered and stored
  e2e       The games, through HTTP and Realtime

FILTER is part of a file's or a test's name.
A check that cannot run on this machine is named as skipped; with CI=true that is a failure.
USAGE
    return
  fi
  [ $# -eq 0 ] || shift
  cd "$ROOT" || return
  case $group in
    rules)
      need_rust
      local dir packages=()
      for dir in functions/_shared/*/; do
        [ "$dir" = functions/_shared/edge/ ] || packages+=(-p "madang-$(basename "$dir")")
      done
      exec cargo test --locked "${packages[@]}" "$@"
      ;;
    stack)
      need_node
      need_postgres
      check stack node_tests stack "$@"
      ;;
    database | operate | promises | e2e)
      need_test_tools "$group"
      build_for_tests
      if [ "$group" = e2e ]; then e2e_tests "$@"; else check "$group" node_tests "$group" "$@"; fi
      ;;
    all)
      need_test_tools all
      check "cargo test" cargo test --locked --no-fail-fast
      check "the balance of the catalog" madang catalog balance data
      build_for_tests
      # Each file has a stack of its own, and much of its time is waiting.
      check "stack, database, operate and promises" node --test --test-concurrency=2 \
        "tests/stack/*.test.ts" "tests/database/*.test.ts" "tests/operate/*.test.ts" "tests/promises/*.test.ts"
      e2e_tests
      ;;
    *) die "There is no test group '$group': see ./x test --help." ;;
  esac
  report
}

run_lint() {
  if wants_help "$@"; then
    cat <<'USAGE'
Usage: ./x lint

Runs rustfmt, clippy for the host and for wasm, the check of the generated API files, shellcheck,
prettier, eslint, tsc, and supabase db lint on a throwaway database.
To format: cargo fmt --all, and npx prettier --write "**/*.{ts,tsx,js,css}".
A check that cannot run on this machine is named as skipped; with CI=true that is a failure.
USAGE
    return
  fi
  [ $# -eq 0 ] || die "./x lint takes no arguments."
  cd "$ROOT" || return
  need_build_tools
  need_rust_linters
  need_postgres

  check rustfmt cargo fmt --all --check
  check clippy cargo clippy --locked --all-targets -- -D warnings
  check "clippy for wasm" cargo clippy --locked --workspace \
    --exclude madang --exclude madang-build --exclude madang-content --exclude madang-rules --target "$WASM" --all-targets -- -D warnings
  check "clippy for the socket" cargo clippy --locked -p madang-edge --features socket --target "$WASM" -- -D warnings
  # In a subshell, so that a CLI which does not build fails this check alone.
  check "generated API files" eval '(madang api --check)'
  if find_shellcheck; then
    check shellcheck shellcheck --external-sources --check-sourced x .ci/run
  else
    skip shellcheck shellcheck
  fi
  check prettier prettier --log-level warn --check "**/*.{ts,tsx,js,css}"
  check eslint eslint --max-warnings 0 .
  check tsc tsc
  if find_extension plpgsql_check plpgsql-check; then
    check "supabase db lint" node supabase/local/lint.ts
  else
    skip "supabase db lint" "plpgsql_check for $POSTGRES_BIN"
  fi
  report
}
