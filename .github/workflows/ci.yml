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
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # The tests take ntfy, and a Python for Home Assistant, from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      # As root, because the house's tests start a second engine and an sshd.
      - run: sudo --preserve-env env "PATH=$PATH" bash .ci/run
