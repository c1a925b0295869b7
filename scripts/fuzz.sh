#!/usr/bin/env bash
# Fuzzes parsers with cargo-fuzz (`cargo install cargo-fuzz`), on the stable toolchain.
#
#     scripts/fuzz.sh [SECONDS [TARGET...]]    600 seconds each, and every target, by default
#
# An input that fails lands in fuzz/artifacts. Once it is mended, move it to fuzz/seeds, where the
# tests run it.
set -euo pipefail
cd "$(dirname "$0")/.."

# Optimising instrumented code across crates takes longer than fuzzing it.
export CARGO_PROFILE_RELEASE_LTO=off
seconds=${1:-600}
targets=("${@:2}")
[ $# -gt 1 ] || targets=(claims english pages policy rules)
for target in "${targets[@]}"; do
    mkdir -p "target/corpus/$target"
    # The parsers have no unsafe code, so a sanitizer would only slow them down.
    cargo fuzz run --sanitizer none --features libfuzzer --codegen-units 16 "$target" \
        "target/corpus/$target" "fuzz/seeds/$target" -- \
        -max_total_time="$seconds" -max_len=1024 -timeout=10 -print_final_stats=1
done
