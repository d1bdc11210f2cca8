# A tag publishes everything. "Release" in xtask/README.md says what must be set up first.
name: Release

on:
  push:
    tags: ["v*"]
  # By hand, it builds all and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  tools:
    strategy:
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-24.04 }
          - { system: macos-arm64, runner: macos-latest }
          - { system: windows-x86_64, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/for-registries "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - name: Build the tools
        run: |
          for tool in arbiter-desk move-recorder atomic-sim warp-walk; do
            cargo install --locked --path "crates/$tool" --root built --target-dir target
          done
          cp README.md LICENSE-APACHE LICENSE-MIT built/bin
      - name: Test the desk's journal and files, and its server for phones, on this system
        run: |
          cargo test --locked --package arbiter-desk --bins
          cargo test --locked --package board-phones
      - run: mkdir packed && tar -czf "packed/boardwalk-${{ matrix.system }}.tar.gz" -C built/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: tools-${{ matrix.system }}
          path: packed
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path crates/move-recorder-py/Cargo.toml --out wheels
          manylinux: auto
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.system }}
          path: wheels

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo xtask web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web

  publish-crates:
    if: github.event_name == 'push'
    needs: [tools, page]
    runs-on: ubuntu-latest
    environment: registries
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Check that the tag is the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: .ci/for-registries "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_SHA"
      - run: cargo publish --workspace --locked --allow-dirty
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}

  publish-wheels:
    needs: publish-crates
    runs-on: ubuntu-latest
    environment: registries
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: wheel-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  publish-tools:
    needs: publish-crates
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: tools-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}

  publish-page:
    needs: publish-crates
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
