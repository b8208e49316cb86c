# Runs the checks that need nothing but a clone. .ci/run adds training and the accuracy tests.
name: Checks

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

env:
  CRIBSNAP_NO_SKIPS: "1"

jobs:
  quick:
    name: make ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test, test-lowest]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make ${{ matrix.target }}

  other-systems:
    name: Quick tests on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [macos-14, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: python -m pip install --prefer-binary --editable ".[test]"
      - run: python -m pytest --numprocesses auto

  browser:
    name: make browser-test
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    env:
      # The runner comes with Chrome, Firefox and geckodriver. Ubuntu's chromium package is a snap,
      # which cannot read the tests' files under /tmp.
      CRIBSNAP_CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install WebKitGTK, and the font that the layout is checked in
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends webkit2gtk-driver xvfb fonts-dejavu-core
      - run: make browser-test
