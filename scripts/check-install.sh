#!/usr/bin/env bash
# Installs the last commit by each route that docs/installing.md gives, and has each result find
# the demo's conflict outside the checkout. It builds four times, so CI does not run it.
#
#     scripts/check-install.sh [git] [crates] [wheel] [hook] [release] [action] [vscode]
#
# The builds are unoptimised and share CARGO_TARGET_DIR. The Python tools come from PyPI; `action`
# needs actionlint on PATH, and `vscode` needs npm.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$repository/target/install}
export CARGO_PROFILE_DEV_OPT_LEVEL=0 ENTAILER_BUILD_FLAGS=--debug
export PRE_COMMIT_HOME=$work/pre-commit UV_CACHE_DIR=$work/uv
source=$work/source
git clone --quiet "$repository" "$source"

# Runs a command in a fresh repository that holds the demo. It must report the conflict and fail,
# and then pass once the conflict is gone.
finds_the_conflict() (
    demo=$(mktemp -d "$work/demo.XXXX")
    cp -R "$source/fixtures/demo/." "$demo"
    cd "$demo"
    git init --quiet && git add .
    code=0
    report=$("$@" 2>&1) || code=$?
    if [ "$code" != 1 ] || [[ $report != *"error[contradiction"* ]]; then
        printf '%s exited with %s:\n%s\n' "$*" "$code" "$report" >&2
        exit 1
    fi
    echo "# Nothing" >README.md && git add .
    "$@" >/dev/null
)

python_tools() {
    [ -d "$work/tools" ] && return
    python3 -m venv "$work/tools"
    "$work/tools/bin/pip" install --quiet --disable-pip-version-check maturin pre-commit uv
}

check_git() {
    cargo install --quiet --debug --locked --git "file://$repository" --root "$work/git" entailer
    finds_the_conflict "$work/git/bin/entailer"
}

# No registry has the crates, so the unpacked packages stand in for one.
check_crates() {
    cd "$source"
    cargo package --quiet --workspace --exclude entailer-benches --exclude entailer-fuzz \
        --locked --no-verify --target-dir "$work/packed"
    mkdir -p "$work/crates/.cargo"
    cd "$work/crates"
    echo "[patch.crates-io]" >.cargo/config.toml
    for package in "$work"/packed/package/*.crate; do
        tar -xzf "$package"
        folder=$(basename "$package" .crate)
        test -s "$folder/LICENSE"
        [[ $folder == entailer-[0-9]* ]] || echo "${folder%-*}.path = '$folder'" >>.cargo/config.toml
    done
    cd entailer-[0-9]*
    # The lock file must name the patches; every other version in it stays.
    cargo metadata --quiet --format-version 1 >/dev/null
    cargo install --quiet --debug --locked --path . --root "$work/crates"
    finds_the_conflict "$work/crates/bin/entailer"
}

# The wheel is built from the source distribution, which tries both.
check_wheel() {
    python_tools
    cd "$source"
    "$work/tools/bin/maturin" sdist --out "$work/dist"
    tar -xzf "$work"/dist/*.tar.gz -C "$work/dist"
    cd "$work"/dist/entailer-*/
    "$work/tools/bin/maturin" build --quiet --profile dev --out "$work/dist"
    python3 -m venv "$work/pip"
    "$work/pip/bin/pip" install --quiet --disable-pip-version-check --no-index "$work"/dist/*.whl
    finds_the_conflict "$work/pip/bin/entailer"
    finds_the_conflict "$work/tools/bin/uvx" --offline --from "$work"/dist/*.whl entailer
}

check_hook() {
    python_tools
    "$work/tools/bin/pre-commit" validate-manifest "$source/.pre-commit-hooks.yaml"
    for hook in entailer entailer-system; do
        echo "repos: [{repo: $source, rev: $(git -C "$source" rev-parse HEAD), hooks: [{id: $hook}]}]" \
            >"$work/$hook.yaml"
    done
    finds_the_conflict "$work/tools/bin/pre-commit" run --config "$work/entailer.yaml"
    built=$(echo "$PRE_COMMIT_HOME"/repo*/target/hook/bin)
    PATH=$built:$PATH finds_the_conflict "$work/tools/bin/pre-commit" run \
        --config "$work/entailer-system.yaml"
}

# A folder stands in for the release. With no cargo at hand, only a download can succeed.
check_release() {
    cd "$source"
    cargo build --quiet --locked --package entailer
    assets=$work/releases/download/v$("$CARGO_TARGET_DIR/debug/entailer" --version | cut -d' ' -f2)
    archive=entailer-$(rustc --print host-tuple).tar.gz
    mkdir -p "$assets" "$work/no-cargo" && ln -s "$(type -P false)" "$work/no-cargo/cargo"
    tar -czf "$assets/$archive" -C "$CARGO_TARGET_DIR/debug" entailer
    scripts/executable.sh --sources >"$assets/SOURCES"
    (cd "$assets" && sha256sum "$archive" >SHA256SUMS)
    get() { PATH=$work/no-cargo:$PATH scripts/executable.sh "$work/$1" "file://$work/releases"; }
    get released
    finds_the_conflict "$work/released/bin/entailer"
    echo damage >>"$assets/$archive"
    if get damaged 2>/dev/null; then
        echo "a damaged archive was taken" >&2
        exit 1
    fi
}

# The workflow uses the action, so actionlint checks that file and its inputs too.
check_action() {
    cd "$source"
    actionlint
}

check_vscode() {
    cd "$source/editors/vscode"
    npm ci --silent
    npm run --silent package
    test -s entailer.vsix
}

[ $# -gt 0 ] || set -- git crates wheel hook release action vscode
for route in "$@"; do
    declare -F "check_$route" >/dev/null || { echo "no route is called $route" >&2; exit 2; }
    ("check_$route")
    echo "ok: $route"
done
