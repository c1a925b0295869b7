#!/usr/bin/env bash
# Puts an entailer that was built from this copy's sources in FOLDER/bin: that of its release if the
# release has the same sources, and otherwise a new build.
#
#     scripts/executable.sh FOLDER [RELEASES]    RELEASES is as https://github.com/OWNER/entailer/releases
#     scripts/executable.sh --sources            prints the hash by which the sources are told apart
set -euo pipefail
top=$(cd "$(dirname "$0")/.." && pwd)

# Without line ends, which a checkout on Windows changes.
sources() (
    cd "$top"
    find . '(' -name target -o -name fixtures -o -name node_modules -o -name '.?*' ')' -prune -o \
        -type f '(' -path '*/src/*' -o -name 'Cargo.*' ')' -print |
        LC_ALL=C sort | tr '\n' '\0' | xargs -0 cat | tr -d '\r' | git hash-object --stdin
)

platform() {
    local machine
    machine=$(uname -m | sed 's/arm64/aarch64/')
    case $(uname -s) in
    Linux) echo "$machine-unknown-linux-gnu" ;;
    Darwin) echo "$machine-apple-darwin" ;;
    *) echo "$machine-pc-windows-msvc" ;;
    esac
}

download() {
    local version archive sum
    version=$(sed -n 's/^version = "\(.*\)".*/\1/p' "$top/Cargo.toml" | head -1)
    archive=entailer-$(platform).tar.gz
    get() { curl --fail --silent --location --retry 2 "$releases/download/v$version/$1"; }
    [ -n "$releases" ] && [ "$(get SOURCES)" = "$(sources)" ] && get "$archive" >"$work/$archive" || return 1
    sum=$( (sha256sum || shasum -a 256) <"$work/$archive" 2>/dev/null | cut -d' ' -f1)
    get SHA256SUMS | grep -qx "$sum  $archive" && tar -xzf "$work/$archive" -C "$work/bin" &&
        "$work/bin/entailer" --version >/dev/null
}

[ "$1" != --sources ] || { sources; exit; }
folder=$1 releases=${2:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/bin" "$folder/bin"
if ! download; then
    echo "No release has this entailer for this machine, so it is being built." >&2
    # shellcheck disable=SC2086 # The flags are several words, or none.
    cargo install --force --locked --path "$top/cli" --root "$work" \
        --target-dir "${CARGO_TARGET_DIR:-$work/build}" ${ENTAILER_BUILD_FLAGS:-} >&2
fi
mv "$work"/bin/entailer* "$folder/bin/"
