#!/usr/bin/env bash
# The check that action.yml runs: annotations, a summary of the job, and SARIF if it is wanted.
set -euo pipefail

refuse() {
    echo "::error title=Entailer::$1"
    echo "exit-code=2" >>"$GITHUB_OUTPUT"
    exit 2
}

if [ -s "$SARIF_FILE" ] && ! grep -q '"\$schema": *"[^"]*sarif' "$SARIF_FILE"; then
    refuse "sarif-file names a file that is not SARIF, which was left as it is"
fi

if [ -n "${GITHUB_BASE_REF:-}" ]; then
    command=(pr --base "origin/$GITHUB_BASE_REF" --gate "$GATE" --body - "$FOLDER")
    case ${CONFIG:-head} in
    base) command+=(--base-config) ;;
    head) ;;
    *) refuse "config is head or base" ;;
    esac
    # This event checks out the base. The head is read from git's objects, and none of it is run.
    if [ "${GITHUB_EVENT_NAME:-}" = pull_request_target ]; then
        [ -n "${HEAD_SHA:-}" ] || refuse "the event names no head commit"
        git -C "$FOLDER" cat-file -e "$HEAD_SHA^{commit}" 2>/dev/null ||
            git -C "$FOLDER" fetch --quiet --no-tags origin "$HEAD_SHA" ||
            refuse "the head commit $HEAD_SHA cannot be fetched"
        command+=(--head "$HEAD_SHA")
    fi
else
    command=(repo "$FOLDER")
fi
# With no delimiter it reads every line, and then reports the end of its input as a failure.
read -rd '' -a options <<<"$ARGUMENTS" || true

check() {
    "$ENTAILER" "${command[@]}" ${options[@]+"${options[@]}"} --format "$1" <<<"$DESCRIPTION"
}

code=0
check github || code=$?
echo "exit-code=$code" >>"$GITHUB_OUTPUT"

# These end as the first run did, and it has said why.
check markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
if [ -n "$SARIF_FILE" ] && sarif=$(check sarif 2>/dev/null || true) && [ -n "$sarif" ]; then
    mkdir -p "$(dirname "$SARIF_FILE")"
    printf '%s\n' "$sarif" >"$SARIF_FILE"
fi
exit "$code"
