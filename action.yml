name: Meant
description: Marks the word that you did not mean, in prose and comments.
branding:
  icon: edit-3
  color: red

inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: .
  since:
    description: >-
      Report only lines changed since the merge base with this revision.
      The checkout needs `fetch-depth: 0`.
    default: ""
  fail-on:
    description: The lowest severity that fails, which is information, warning, error or never.
    default: information

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false
    # Inputs reach the shell only as variables. -P keeps the repository's modules off Python's path.
    - name: Install Meant
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -P -m pip install --quiet --no-compile --upgrade \
          --target "$RUNNER_TEMP/meant" "$GITHUB_ACTION_PATH"
    - name: Check
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PATHS: ${{ inputs.paths }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        arguments=(--format=github "--fail-on=$FAIL_ON")
        if [[ -n $SINCE ]]; then arguments+=("--since=$SINCE"); fi
        arguments+=(--)
        while read -r path; do
          if [[ -n $path ]]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        PYTHONPATH="$RUNNER_TEMP/meant" "$PYTHON" -P -m meant check "${arguments[@]}"
