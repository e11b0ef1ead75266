name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, targets: deb AppImage tar.gz }
          - { os: macos-latest, targets: dmg }
          - { os: windows-latest, targets: nsis }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      LEDGERBAR_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      - run: npm test
      - if: runner.os == 'Linux'
        run: npm run test:package
      - run: npm run dist -- ${{ matrix.targets }}
      - uses: actions/upload-artifact@v4
        with:
          name: ledgerbar-${{ runner.os }}
          path: release/ledgerbar-*
