# A tag such as v0.1.0 builds the binaries and drafts a release. Started by hand, it only builds and tries them.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu that is offered, so that the binary asks for an old C library.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, binary: coupler }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, binary: coupler }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, binary: coupler.exe }
          - { os: macos-15, target: aarch64-apple-darwin, binary: coupler }
          - { os: macos-15-intel, target: x86_64-apple-darwin, binary: coupler }
    runs-on: ${{ matrix.os }}
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/${{ matrix.binary }}
      # Players have no Visual C++ runtime to count on.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      # Otherwise the C code of xz is compiled for the runner's own macOS.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --locked --release --package openttd-coupler --target "$TARGET"
      - name: The tag is the binary's version
        if: github.ref_type == 'tag'
        run: test "$("$BINARY" --version)" = "coupler ${GITHUB_REF_NAME#v}"
      - run: python tools/check-packages --use "$BINARY"
      - run: python tools/pack-release "$BINARY" "$TARGET" target/dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum coupler-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes coupler-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
