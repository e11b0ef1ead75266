name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      - name: Allow the user namespaces that Chromium's sandbox needs
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test
      - if: runner.os == 'Linux' && !cancelled()
        run: npm run test:package
      - if: runner.os == 'Windows' && !cancelled()
        run: npm run test:windows

  # This waits for no test, so that a failure on one system does not leave the others without a package.
  package:
    strategy:
      fail-fast: false
      matrix:
        # Each is built on its own architecture, which gives it the right Electron and keytar.
        include:
          - { os: ubuntu-24.04, targets: deb AppImage tar.gz }
          - { os: macos-latest, targets: dmg }
          - { os: macos-15-intel, targets: dmg }
          - { os: windows-latest, targets: nsis }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      # electron-builder otherwise signs nothing for a pull request. An ad-hoc signature uses no secret.
      CSC_FOR_PULL_REQUEST: 'true'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      - name: Install the headers that keytar is compiled with
        if: runner.os == 'Linux'
        run: scripts/install-packages.sh keytar libsecret-1-dev
      # On Windows the script finds npm only when npm runs it.
      - run: npm run dist ${{ matrix.targets }}
      - name: Check that keytar was built
        run: node -e "require('keytar')"
      - if: runner.os == 'macOS'
        run: codesign --verify --deep --strict release/mac*/Ledgerbar.app
      - uses: actions/upload-artifact@v4
        with:
          name: ledgerbar-${{ runner.os }}-${{ runner.arch }}
          path: release/ledgerbar-*
          if-no-files-found: error
