# Copy this file to .github/actions/snapdex/action.yml.
name: Publish a Snapdex snapshot
description: Fetches the last snapshot, indexes what changed, signs the result and publishes it. Needs snapdex on the PATH.

inputs:
  registry:
    description: A folder, or an s3://, gs:// or az:// URL. Its credentials come from the environment.
    required: true
  signing-key:
    description: The text of an OpenSSH Ed25519 private key.
    required: true
  allowed-signers:
    description: The text of an allowed signers file. Only a snapshot that it allows is built on.
    required: true
  path:
    description: The folder to index.
    default: .
  coverage:
    description: The coverage reports of this commit's tests, one on each line, as FILE or FILE=TEST from that folder.
    default: ""

runs:
  using: composite
  steps:
    - name: Fetch the last snapshot and index what changed
      shell: bash
      working-directory: ${{ inputs.path }}
      env:
        SNAPDEX_HOME: ${{ runner.temp }}/snapdex
        SNAPDEX_REGISTRY: ${{ inputs.registry }}
        SIGNERS: ${{ inputs.allowed-signers }}
        REPORTS: ${{ inputs.coverage }}
      run: |
        printf '%s\n' "$SIGNERS" > "$RUNNER_TEMP/snapdex-signers"
        last="$RUNNER_TEMP/snapdex-last"
        snapdex fetch --latest --if-published --allowed-signers "$RUNNER_TEMP/snapdex-signers" --out "$last" ||
          echo "::warning::The last snapshot could not be fetched, so every file is indexed."
        if [[ -d $last ]]; then base=(--base "$last"); else base=(--full); fi
        coverage=()
        while read -r report; do
          if [[ -n $report ]]; then coverage+=("--coverage=$report"); fi
        done <<< "$REPORTS"
        snapdex index --committed "${base[@]}" "${coverage[@]}"

    - name: Sign
      shell: bash
      working-directory: ${{ inputs.path }}
      env:
        SNAPDEX_HOME: ${{ runner.temp }}/snapdex
        SNAPDEX_SIGNING_KEY: ${{ inputs.signing-key }}
      run: |
        snapdex sign
        snapdex verify --allowed-signers "$RUNNER_TEMP/snapdex-signers"

    - name: Publish
      shell: bash
      working-directory: ${{ inputs.path }}
      env:
        SNAPDEX_HOME: ${{ runner.temp }}/snapdex
        SNAPDEX_REGISTRY: ${{ inputs.registry }}
      run: snapdex publish
