name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # The runner has Chrome already, and Ubuntu packages Chromium only as a snap.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
          rustup default 1.95.0
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            ~/.cache/burnish-acceptance
            target
          key: ci-${{ hashFiles('Cargo.lock', 'bench/**/package*.json') }}
          restore-keys: ci-
      - name: Check out Test262
        uses: actions/checkout@v4
        with:
          repository: tc39/test262
          ref: be13516fb6441b950ba8a3df97eb34062c186972
          path: test262
          persist-credentials: false
      - name: Move Test262 out of the linter's sight
        run: |
          mv test262 "$RUNNER_TEMP/test262"
          echo "TEST262=$RUNNER_TEMP/test262" >> "$GITHUB_ENV"
      - run: .ci/run
