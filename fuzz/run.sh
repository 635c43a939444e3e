#!/bin/sh
# Coverage-guided fuzzing on stable Rust. With no arguments it is short and seeded;
# any arguments go to libFuzzer instead, as in: fuzz/run.sh -max_total_time=600
set -eu
cd "$(dirname "$0")"
work=../target/fuzz
host=$(rustc -vV | sed -n 's/^host: //p')

# The same versions as the package, and libFuzzer beside them.
cp ../Cargo.lock .
# Naming the target keeps these flags away from build scripts.
RUSTFLAGS="-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
-Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table" \
  cargo build --quiet --target "$host" --target-dir "$work"

rm -rf "$work/corpus"
mkdir -p "$work/corpus"
number=0
while IFS= read -r seed; do
  number=$((number + 1))
  printf '%b' "$seed" >"$work/corpus/$number"
done <seeds.txt

[ $# -gt 0 ] || set -- -seed=1 -runs=10000
"$work/$host/debug/anything" -dict=words.dict -max_len=300 -timeout=30 -rss_limit_mb=2000 -verbosity=0 \
  -print_final_stats=1 -artifact_prefix="$work/" "$@" "$work/corpus"
