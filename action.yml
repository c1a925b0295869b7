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
  config:
    description: Whose settings a pull request is held to, those of its `head` or those of its `base`.
    default: head
  arguments:
    description: More options, separated by spaces, such as `--floor stated`.
    default: ""
  sarif-file:
    description: Where to write the report as SARIF, if anywhere.
    default: ""
  executable:
    description: An entailer that is installed already. Without one, the action downloads or builds its own.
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
      run: echo "hash=$(bash scripts/executable.sh --sources)" >>"$GITHUB_OUTPUT"

    - id: cache
      if: inputs.executable == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/entailer
        key: entailer-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.hash }}

    - if: inputs.executable == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: bash scripts/executable.sh "$RUNNER_TEMP/entailer" "${REPOSITORY:+$GITHUB_SERVER_URL/$REPOSITORY/releases}"
      env:
        REPOSITORY: ${{ github.action_repository }}

    # Saved at once, since a job that fails saves no cache at its end.
    - if: inputs.executable == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/entailer
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - id: readings
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/entailer-cache
        key: entailer-readings-${{ runner.os }}-${{ github.sha }}
        restore-keys: entailer-readings-${{ runner.os }}-

    - id: check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
      env:
        ENTAILER: ${{ inputs.executable || format('{0}/entailer/bin/entailer', runner.temp) }}
        FOLDER: ${{ inputs.path }}
        GATE: ${{ inputs.gate }}
        CONFIG: ${{ inputs.config }}
        XDG_CACHE_HOME: ${{ runner.temp }}/entailer-cache
        ARGUMENTS: ${{ inputs.arguments }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        DESCRIPTION: ${{ github.event.pull_request.body }}
        HEAD_SHA: ${{ github.event.pull_request.head.sha }}

    - if: ${{ !cancelled() && steps.readings.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/entailer-cache
        key: ${{ steps.readings.outputs.cache-primary-key }}
