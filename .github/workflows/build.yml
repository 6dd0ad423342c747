name: build
on: [push, pull_request]

permissions:
  contents: read

jobs:
  # The Windows program and the page are cross builds, from Debian's sources of their libraries.
  linux:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: tools/test
      - run: tools/lint
      - run: tools/test sanitizers
      - run: tools/test web && tools/test-page
      - run: tools/test windows && tests/exchange-states windows web
      - run: tools/build && cpack --config build/CPackConfig.cmake
      - uses: mamba-org/setup-micromamba@v2 # for zig, which builds the macOS program
      - run: tools/test-vscode && tools/package-vscode
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            build/*.deb
            build-windows/*.zip
            build-vscode/*.vsix
      - uses: actions/upload-artifact@v4
        with:
          name: built
          path: |
            build/effects/*.exe
            build/effects/*.elf
            build/effects/*.adf
            build-web/inspector.html
            build-windows/ocsemu.exe
            build-windows/tests/*_test.exe

  windows:
    needs: linux
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: built
      - run: build-windows/ocsemu.exe test effects --programs build/effects
      - name: The tests of the chips and the ROM
        run: for test in build-windows/tests/{agnus,cia,denise,machine,measured,paula,rom,scenes}_*; do "$test"; done

  macos:
    needs: linux
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: built
          path: built
      - run: mv built/build-web .
      - run: tools/test
      - run: build/ocsemu test effects --programs built/build/effects
      - run: cpack --config build/CPackConfig.cmake
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: build/*.tar.gz
