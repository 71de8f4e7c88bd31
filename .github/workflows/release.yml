# Builds the npm packages, and tests each platform's from its tarball. For a tag such as v1.2.3 it then publishes them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  portable:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: make portable
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: |
            npm/dist
            npm/LICENSE
            npm/package.json

  platform:
    name: ${{ matrix.name }}
    needs: portable
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # Linux builds in a container. An addon needs a glibc at least as new as the one that it was built with.
        include:
          - { name: darwin-arm64, runner: macos-15 }
          - { name: darwin-x64, runner: macos-15-intel }
          - { name: linux-arm64-gnu, runner: ubuntu-24.04-arm, image: "node:22-bullseye" }
          - { name: linux-arm64-musl, runner: ubuntu-24.04-arm, image: "node:22-alpine" }
          - { name: linux-x64-gnu, runner: ubuntu-24.04, image: "node:22-bullseye" }
          - { name: linux-x64-musl, runner: ubuntu-24.04, image: "node:22-alpine" }
          - { name: win32-arm64, runner: windows-11-arm }
          - { name: win32-x64, runner: windows-2025 }
    defaults:
      run:
        shell: bash
    env:
      BUILD_AND_TEST: node npm/build-addon.mjs --release && node --test npm/test/platform.test.mjs
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: portable
          path: npm
      - uses: actions/setup-node@v4
        if: ${{ !matrix.image }}
        with:
          node-version: 22
      - name: Build and test
        if: ${{ !matrix.image }}
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          bash -c "$BUILD_AND_TEST"
      - name: Build and test in a container
        if: ${{ matrix.image }}
        env:
          IMAGE: ${{ matrix.image }}
        run: |
          docker run --rm --volume "$PWD:/src" --workdir /src --env RUSTUP_TOOLCHAIN --env BUILD_AND_TEST "$IMAGE" sh -ec '
            if [ -e /etc/alpine-release ]; then apk add build-base curl; fi
            curl --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal --default-toolchain "$RUSTUP_TOOLCHAIN"
            . "$HOME/.cargo/env"
            sh -c "$BUILD_AND_TEST"'
      - uses: actions/upload-artifact@v4
        with:
          name: platform-${{ matrix.name }}
          path: npm/native

  publish:
    needs: platform
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          name: portable
          path: npm
      - uses: actions/download-artifact@v4
        with:
          pattern: platform-*
          path: platforms
      - run: node npm/pack-release.mjs tarballs platforms/*
      - uses: actions/upload-artifact@v4
        with:
          name: tarballs
          path: tarballs
      - name: Publish
        if: github.ref_type == 'tag'
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p 'require("./npm/package.json").version')"
          registry="$(npm config get registry)"
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for tarball in ./tarballs/platforms/*.tgz ./tarballs/*.tgz; do npm publish "$tarball"; done
