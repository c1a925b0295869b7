# A tag such as v0.2.0 becomes a release, with an executable and a wheel for each platform.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out dist
      - name: Take the executable from the wheel, and try it
        env:
          TARGET: ${{ matrix.target }}
        run: |
          python -m zipfile --extract dist/*.whl "$RUNNER_TEMP/wheel"
          cd "$RUNNER_TEMP"/wheel/*.data/scripts
          chmod +x entailer*
          code=0
          ./entailer repo "$GITHUB_WORKSPACE/fixtures/demo" || code=$?
          test "$code" = 1
          cp "$GITHUB_WORKSPACE"/LICENSE "$GITHUB_WORKSPACE"/adapters/english/LICENSE-WORDNET .
          tar -cz ./* >"$GITHUB_WORKSPACE/dist/entailer-$TARGET.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Publish them, with what the action and the hook check them by
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          grep -qx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          scripts/executable.sh --sources >dist/SOURCES
          (cd dist && sha256sum entailer* >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file CHANGELOG.md
