#!/usr/bin/env bash
# Puts under target/real-tools the programs that the readers are held to: just, pnpm, github-slugger,
# click and MkDocs. make, npm and Python come with the machine. It does nothing the second time.
set -euo pipefail
cd "$(dirname "$0")/.."
tools="$PWD/target/real-tools"
[ ! -e "$tools/.complete" ] || exit 0
mkdir -p "$tools"

npm install --prefix "$tools" --silent --no-audit --no-fund --no-save --ignore-scripts \
    pnpm@10 github-slugger@2

python3 -m venv "$tools/python"
"$tools/python/bin/pip" install --quiet --disable-pip-version-check 'click~=8.1' 'mkdocs~=1.6'

# A build that is ready spares two minutes of compiling.
if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$tools/just" --channel conda-forge just >/dev/null
else
    cargo install --quiet --locked --debug --root "$tools/just" just
fi
touch "$tools/.complete"
