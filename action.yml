name: Entailer
description: Find the statements in a repository that cannot all be true.
branding:
  icon: check-circle
  color: blue

inputs:
  path:
    description: The folder to check.
    default: .
  gate:
    description: What fails a pull request, `introduced` findings or all those of its `head`.
    default: introduced
  arguments:
    description: More options, separated by spaces, such as `--floor stated`.
    default: ""
  sarif-file:
    description: Where to write the report as SARIF, if anywhere.
    default: ""
  executable:
    description: An entailer that is installed already. Without one, the action builds its own.
    default: ""

outputs:
  exit-code:
    description: 0 if nothing fails the run, 1 if a finding does, 2 for malformed input, 3 if undecided.
    value: ${{ steps.check.outputs.exit-code }}

runs:
  using: composite
  steps:
    # hashFiles cannot see an action's own files.
    - id: sources
      if: inputs.executable == ''
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        hash=$(find . -name target -prune -o -type f '(' -path '*/src/*' -o -name 'Cargo.*' ')' -print |
          sort | tr '\n' '\0' | xargs -0 cat | git hash-object --stdin)
        echo "hash=$hash" >>"$GITHUB_OUTPUT"

    - id: cache
      if: inputs.executable == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/entailer
        key: entailer-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.hash }}

    - if: inputs.executable == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: cargo install --locked --path cli --root "$RUNNER_TEMP/entailer" --target-dir "$RUNNER_TEMP/entailer-build"

    # Saved at once, since a job that fails saves no cache at its end.
    - if: inputs.executable == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/entailer
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - id: check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
      env:
        ENTAILER: ${{ inputs.executable || format('{0}/entailer/bin/entailer', runner.temp) }}
        FOLDER: ${{ inputs.path }}
        GATE: ${{ inputs.gate }}
        ARGUMENTS: ${{ inputs.arguments }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        DESCRIPTION: ${{ github.event.pull_request.body }}
        HEAD_SHA: ${{ github.event.pull_request.head.sha }}
