# Builds the addon for each platform and tests it there. A tag "vVERSION" also publishes.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install 1.95.0 --component clippy,rustfmt && rustup default 1.95.0
      - run: CHROMIUM=$(command -v google-chrome) .ci/run

  addon:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 11 has an old glibc, so its binary loads on most systems.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, image: "node:20-bullseye" }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, image: "node:20-bullseye" }
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04, image: "node:20-alpine" }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm, image: "node:20-alpine" }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
    env:
      IMAGE: ${{ matrix.image }}
      MACOSX_DEPLOYMENT_TARGET: "11.0"
      # So that the addon needs no Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - if: ${{ !matrix.image }}
        uses: actions/setup-node@v6
        with:
          node-version: 20
      - if: ${{ !matrix.image }}
        run: rustup toolchain install 1.95.0 && rustup default 1.95.0 && npm ci && npm test
      - if: ${{ matrix.image }}
        run: docker run --rm --init --volume "$PWD:/source" --workdir /source "$IMAGE" sh .ci/in-container
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: "*.node"
          if-no-files-found: error

  publish:
    needs: [check, addon]
    runs-on: ubuntu-24.04
    environment: npm
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: rustup toolchain install 1.95.0 && rustup default 1.95.0
      - run: npm ci && npm run build:js && npm run build:notices -- --all-targets
      - run: node scripts/release.mjs "$RUNNER_TEMP/release" > "$RUNNER_TEMP/tarballs"
      - if: ${{ github.ref_type == 'tag' }}
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          version=$(node --print 'require("./package.json").version')
          [[ $GITHUB_REF_NAME == "v$version" ]] || { echo "The tag is not v$version" >&2; exit 1; }
          tag=$([[ $version == *-* ]] && echo next || echo latest)
          registry=$(npm config get registry)
          npm config set "${registry#*:}:_authToken" "$NPM_TOKEN"
          # The entry package comes last. One that an earlier attempt has published is passed over.
          while read -r tarball; do
            name=$(basename "$tarball" "-$version.tgz")
            [[ -n $(npm view "$name@$version" version 2>/dev/null) ]] ||
              npm publish "$tarball" --provenance --access public --tag "$tag"
          done < "$RUNNER_TEMP/tarballs"
