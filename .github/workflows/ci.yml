name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Keep the tracedecay build
        uses: actions/cache@v4
        with:
          path: ~/.cache/pi-tracedecay-tests/tracedecay_*
          key: tracedecay-ubuntu-24.04-${{ hashFiles('test/live/support/install.ts', 'test/live/support/tracedecay.ts') }}
      - run: .ci/run
