# Builds and checks the three installers. A tag such as v1.2.0 also drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build runs on systems as new as its builder.
          - system: ubuntu-latest
            image: debian:12
          - system: windows-latest
          - system: macos-latest
    runs-on: ${{ matrix.system }}
    # With no image there is no container. The privilege is for check.py's clean root.
    container:
      image: ${{ matrix.image }}
      options: --privileged
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - name: Install Debian's Python
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git python-is-python3
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"
      - name: See that the tag is the project's version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" pyproject.toml
      - name: Build
        run: python packaging/build.py
      # On Windows this also runs the end-to-end tests against the installed program.
      - name: Install and use
        run: python packaging/check.py
      - uses: actions/upload-artifact@v4
        with:
          name: wordpilot-${{ runner.os }}
          path: dist/*
          compression-level: 0
          if-no-files-found: error

  windows-suite:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Download the neural model
        run: python packaging/start.py download
      - name: Test
        run: python packaging/start.py test

  release:
    if: github.ref_type == 'tag'
    needs: [installer, windows-suite]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum wordpilot* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes wordpilot* SHA256SUMS
