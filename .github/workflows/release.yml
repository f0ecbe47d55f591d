# Builds every download and launches each. A version tag also drafts a release of them.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm run package

      - name: Launch the deb and the archive, and install with npm
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb libgl1 libgl1-mesa-dri libegl1 ./release/*.deb
          SPOOR_APP=/opt/Spoor/spoor-desktop npm run test:install -- application

          # Only the deb brings the AppArmor profile that Chromium's sandbox needs on Ubuntu.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          mkdir "$RUNNER_TEMP/archive"
          tar -xzf release/*.tar.gz -C "$RUNNER_TEMP/archive" --strip-components=1
          SPOOR_APP="$RUNNER_TEMP/archive/spoor-desktop" npm run test:install
          npm pack --pack-destination release

      - name: Launch the zip
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Expand-Archive (Get-Item release/*.zip) "$env:RUNNER_TEMP/zip"
          $env:SPOOR_APP = "$env:RUNNER_TEMP/zip/Spoor.exe"
          npm run test:install

      - name: Launch what the installer installs
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process (Get-Item release/Spoor-*.exe) -ArgumentList /S -Wait
          $env:SPOOR_APP = "$env:ProgramFiles/Spoor/Spoor.exe"
          npm run test:install

      - name: Launch from the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          SPOOR_APP="$RUNNER_TEMP/image/Spoor.app/Contents/MacOS/Spoor" npm run test:install

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.deb
            release/*.tar.gz
            release/*.tgz
            release/*.zip
            release/*.exe
            release/*.dmg

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
