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
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, make test-race, make conformance, make demo]
    steps:
    - uses: actions/checkout@v6
    - uses: actions/setup-go@v6
      with:
        go-version-file: go.mod
    - uses: mamba-org/setup-micromamba@v3
      with:
        micromamba-binary-path: /usr/local/bin/micromamba
        init-shell: none
    - run: ${{ matrix.command }}
