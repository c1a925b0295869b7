#!/usr/bin/env bash
# What pre-commit runs. The first time, it gets an entailer into pre-commit's clone of this repository.
set -euo pipefail
top=$(cd "$(dirname "$0")/.." && pwd)
if [ ! -x "$top/target/hook/bin/entailer" ]; then
    # A hook is given the variables of the repository that it checks.
    (
        # shellcheck disable=SC2046 # Each name is a word.
        unset $(git rev-parse --local-env-vars)
        origin=$(git -C "$top" remote get-url origin)
        case $origin in https://*) releases=${origin%.git}/releases ;; esac
        bash "$top/scripts/executable.sh" "$top/target/hook" "${ENTAILER_RELEASES:-${releases:-}}"
    )
fi
exec "$top/target/hook/bin/entailer" "$@"
