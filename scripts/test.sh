#!/usr/bin/env bash
# Runs every test, after getting Z3, Neovim, Chromium and the other outside judges if this machine lacks them.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=scripts/z3-env.sh
. scripts/z3-env.sh
scripts/output-tools.sh --install-browser
scripts/mcp-client.sh
scripts/real-tools.sh
# shellcheck source=scripts/neovim-env.sh
. scripts/neovim-env.sh

# The route to Z3 in which the binary is linked with it. It goes first, so that the binary left
# behind is the ordinary one.
cargo test --workspace --locked --features entailer/z3 --test logic z3::
cargo test --workspace --locked
