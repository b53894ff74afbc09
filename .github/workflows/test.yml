# Checked with actionlint. It has not yet run.
name: Test and bundle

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
        include:
          - { os: ubuntu-22.04, program: dist/aum/aum }
          - { os: macos-15, program: dist/AUM.app/Contents/MacOS/aum }
          - { os: windows-2025, program: dist/aum/aum.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install what the window and its tests need
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq dbus fonts-dejavu-core gnome-keyring libegl1 libxcb-cursor0 \
            libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0 openbox strace xclip \
            xdotool xvfb
      # Without CI set, a test skips if it needs a program that the runner lacks, such as Dovecot.
      - name: Test
        run: CI='' python packaging/launch.py test
      - name: Build the bundle
        if: ${{ !cancelled() }}
        run: python packaging/bundle/build.py
      - name: Draft with the bundle
        if: ${{ !cancelled() }}
        run: python packaging/check_install.py ${{ matrix.program }}
      # An artifact keeps neither links nor the right to run a file, and an archive does.
      - name: Pack the bundle
        run: tar -czf aum.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: aum-${{ matrix.os }}
          path: aum.tar.gz
