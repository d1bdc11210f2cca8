name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # The manuals of the released commit are run.
          fetch-depth: 0
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends ffmpeg
      - run: bash .ci/run
