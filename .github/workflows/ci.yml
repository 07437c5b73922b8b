name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest]
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: make test ARGS="-m 'not slow'"

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[test]"
      - name: A user's commands in cmd.exe, with the system's code page
        shell: cmd
        run: >-
          alr run --out "%RUNNER_TEMP%\by cmd" dataset=yacht "sampler=[rs,ird]" repeats=3
          && alr select datasets\auto_mpg.csv -n 3 --ignore mpg -o "%RUNNER_TEMP%\next.xlsx"
      - name: The same run in PowerShell
        shell: powershell
        run: alr run --out "$env:RUNNER_TEMP\by powershell" dataset=yacht "sampler=[rs,ird]" repeats=3
      - run: pytest -n auto --dist loadfile
        if: ${{ !cancelled() }}
        env:
          PYTHONUTF8: "1"  # the tests, unlike alr, write their files without naming an encoding

  oldest:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: .ci/versions "$RUNNER_TEMP/versions" oldest

  leaderboard:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install --editable ".[test,botorch]"
      - run: pytest -m "" tests/studies/suite/test_shipped_results.py
        env:
          ALR_DATA_DIR: ${{ runner.temp }}  # which lacks the sets, so they are downloaded

  docs:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make docs

  reproduce:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make reproduce
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: report
          path: reports/reproduce/report.html
