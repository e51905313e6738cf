# docs/releasing.md says what to set up, and how to start it.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  MACOSX_DEPLOYMENT_TARGET: "11.0"
  REPOSITORY: ${{ github.server_url }}/${{ github.repository }}

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the C library that it was linked with, so these images have an old one: glibc 2.28.
          - {runner: ubuntu-24.04, image: quay.io/pypa/manylinux_2_28_x86_64}
          - {runner: ubuntu-24.04-arm, image: quay.io/pypa/manylinux_2_28_aarch64}
          - {runner: macos-15}
          - {runner: macos-15-intel}
          - {runner: windows-2025}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.image }}
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Install rustup
        if: matrix.image
        run: |
          curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      # In the release profile, so that the task and the program share their dependencies.
      - run: cargo run --locked --release --bin xtask -- dist --only platform --repository "$REPOSITORY" --out release
      - name: Check that no newer C library is needed
        if: matrix.image
        run: ls release/*-manylinux_2_2[0-8]_*.whl
      - name: Install the archive, and use it
        run: |
          sh crates/xtask/dist/install.sh release "$PWD/installed"
          installed/snapdex index fixtures/interop --model none --out snapshot
          installed/snapdex verify snapshot
          installed/snapdex overview --snapshot snapshot
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: release

  # The files that all platforms share are made here alone, so no two jobs upload one name.
  gather:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo xtask dist --only shared --repository "$REPOSITORY" --out release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release

  github:
    needs: gather
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: {name: release, path: release}
      - run: |
          if [[ $GITHUB_REF_NAME == *-* ]]; then early=true; else early=false; fi
          gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes --prerelease="$early"
        env:
          GH_TOKEN: ${{ github.token }}

  npm:
    needs: github
    if: vars.PUBLISH_NPM == 'true'
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with: {name: release, path: release}
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      - name: Publish the binaries, and then the launcher that needs them
        run: |
          if [[ $GITHUB_REF_NAME == *-* ]]; then channel=next; else channel=latest; fi
          for package in ./release/snapdex-{linux,darwin,win32}-*.tgz "./release/snapdex-${GITHUB_REF_NAME#v}.tgz"; do
            # A job that failed halfway can be run again.
            name=$(basename "$package" "-${GITHUB_REF_NAME#v}.tgz")
            [[ -n $(npm view "$name@${GITHUB_REF_NAME#v}" version 2>/dev/null) ]] || npm publish "$package" --tag "$channel"
          done
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}

  pypi:
    needs: github
    if: vars.PUBLISH_PYPI == 'true'
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with: {name: release, path: release}
      - run: mkdir dist && mv release/*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          skip-existing: true

  homebrew:
    needs: github
    if: vars.HOMEBREW_TAP != '' && !contains(github.ref_name, '-')
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.HOMEBREW_TAP }}
          token: ${{ secrets.HOMEBREW_TAP_TOKEN }}
          path: tap
      - uses: actions/download-artifact@v5
        with: {name: release, path: release}
      - run: |
          install -D -m 644 release/snapdex.rb tap/Formula/snapdex.rb
          git -C tap add Formula
          git -C tap -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" commit -m "snapdex ${GITHUB_REF_NAME#v}"
          git -C tap push
