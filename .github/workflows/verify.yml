name: verify
on: [push, pull_request]
permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-latest, python: "3.11", also: ""}
          - {os: windows-latest, python: "3.13", also: ""}
          - {os: macos-latest, python: "3.11", also: ""}
          - {os: macos-latest, python: "3.13", also: ""}
          # The newest numba, release candidates included, and the oldest, which is Colab's.
          - {os: ubuntu-latest, python: "3.13", also: --upgrade --pre numba llvmlite}
          - {os: ubuntu-latest, python: "3.12", also: numba==0.61.0 llvmlite==0.44.0}
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: pip install --editable ".[notebook,report,test]"
      - run: pip install ${{ matrix.also }}
        if: matrix.also
      - run: verify239 run all
      - run: pytest --numprocesses 2
