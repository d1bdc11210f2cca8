name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-22.04 }
          - { system: macos-arm64, runner: macos-latest }
          - { system: windows-x86_64, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Build the tools
        run: |
          for tool in arbiter-desk move-recorder atomic-sim warp-walk; do
            cargo install --locked --path "crates/$tool" --root built --target-dir target
          done
          cp README.md LICENSE-APACHE LICENSE-MIT built/bin
      - name: Test the desk's journal and files on this system
        run: cargo test --locked --package arbiter-desk --bins
      - run: mkdir packed && tar -czf "packed/boardwalk-${{ matrix.system }}.tar.gz" -C built/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: packed

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes *.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
