# Runs the default tests on three systems. It has not been run on GitHub: see CONTRIBUTING.md.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include: # each runner image comes with Chrome
          - os: ubuntu-latest
            chrome: google-chrome
          - os: windows-latest
            chrome: C:\Program Files\Google\Chrome\Application\chrome.exe
          - os: macos-latest
            chrome: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
    env:
      GUESSLIB_CHROMIUM: ${{ matrix.chrome }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      # GitHub sets CI, so a test fails if its program is missing.
      - name: Install LibreOffice on Linux
        if: runner.os == 'Linux'
        run: .ci/install soffice libreoffice-calc
      - name: Install LibreOffice on macOS
        if: runner.os == 'macOS'
        run: brew install --cask libreoffice
      # Its directory has a python.exe too, so this must precede setup-python.
      - name: Install LibreOffice on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          choco install libreoffice-fresh --yes --no-progress
          Add-Content $env:GITHUB_PATH "$env:ProgramFiles\LibreOffice\program"

      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version: 26

      - name: Install the course and the test tools
        run: python run.py test --version
      - name: Lint and check types
        if: runner.os == 'Linux'
        run: |
          .venv/bin/ruff check .
          .venv/bin/ruff format --check .
          .venv/bin/mypy
      - name: Run the tests
        run: python run.py test --durations=15
