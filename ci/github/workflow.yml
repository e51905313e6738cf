# Copy this file to .github/workflows/snapdex.yml, and set the variables and secrets that it names.
name: Snapdex

on:
  push:
    branches: [main]

permissions:
  contents: read

# One run at a time, so that each builds on the last.
concurrency: snapdex

jobs:
  snapshot:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false

      - name: Install Snapdex
        env:
          # A release's snapdex-linux-x86_64.tar.gz, and the digest in the .sha256 file beside it.
          URL: ${{ vars.SNAPDEX_ARCHIVE_URL }}
          SHA256: ${{ vars.SNAPDEX_ARCHIVE_SHA256 }}
        run: |
          mkdir "$RUNNER_TEMP/bin"
          curl --fail --silent --show-error --location --output "$RUNNER_TEMP/snapdex.tar.gz" "$URL"
          echo "$SHA256  $RUNNER_TEMP/snapdex.tar.gz" | sha256sum --check --quiet
          tar -xzf "$RUNNER_TEMP/snapdex.tar.gz" -C "$RUNNER_TEMP/bin" --strip-components=1 --wildcards '*/snapdex'
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"

      # To let the snapshot say which tests run what, run them here, and name their reports in SNAPDEX_COVERAGE:
      # - run: python -m pytest --cov --cov-context=test    # writes .coverage

      - uses: ./.github/actions/snapdex
        with:
          registry: ${{ vars.SNAPDEX_REGISTRY }}
          signing-key: ${{ secrets.SNAPDEX_SIGNING_KEY }}
          allowed-signers: ${{ vars.SNAPDEX_SIGNERS }}
          coverage: ${{ vars.SNAPDEX_COVERAGE }}
        env:
          AWS_REGION: ${{ vars.AWS_REGION }}
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}

      - name: Remove old snapshots
        env:
          SNAPDEX_REGISTRY: ${{ vars.SNAPDEX_REGISTRY }}
          AWS_REGION: ${{ vars.AWS_REGION }}
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
        run: snapdex prune --keep 100
