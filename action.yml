name: keymaze check
description: Proves that each level can be won and cannot trap its player

inputs:
  paths:
    description: Levels or folders of them, one a line
    default: levels
  options:
    description: Options of `keymaze check`. Quotes group words, and nothing is expanded.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        hash=$(find Cargo.* src -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "hash=$hash" >>"$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/keymaze
        key: keymaze-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}

    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: cargo install --locked --path . --root "$RUNNER_TEMP/keymaze"

    # Saved before the check, since a job that fails saves nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/keymaze
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_OPTIONS: ${{ inputs.options }}
      run: |
        options=$(xargs printf '%s\n' <<<"$INPUT_OPTIONS")
        arguments=()
        while IFS= read -r line; do
          if [[ $line ]]; then arguments+=("$line"); fi
        done < <(printf '%s\n' "$options" -- "$INPUT_PATHS")
        "$RUNNER_TEMP/keymaze/bin/keymaze" check --format github "${arguments[@]}" </dev/null
