# The README's two commands on all three systems. The tests on the private LAN need Linux and root: see .ci/run.
name: Systems

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        working-directory: my projects/earshot
    steps:
      - name: Ask for CRLF, as Git for Windows does
        run: git config --global core.autocrlf true
        working-directory: .
      - uses: actions/checkout@v4
        with:
          path: my projects/earshot
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npx -y pnpm@12.30.1 demo
      - if: ${{ !cancelled() }}
        run: npx -y pnpm@12.30.1 test
      # Nobody can grant the Local Network permission on a runner, and root does not need it.
      - name: Browse beside the system's responder
        if: ${{ !cancelled() && runner.os == 'macOS' }}
        run: sudo env "PATH=$PATH" .github/beside-dns-sd
      - name: Say what the doctor sees
        if: ${{ !cancelled() }}
        continue-on-error: true
        run: node dist/cli/bin.js doctor --json
