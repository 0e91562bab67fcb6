# On a tag such as v1.2.3: binaries and wheels for three systems as a GitHub release, and the
# playground on GitHub Pages. Pages must be set to deploy from Actions, and to allow tags.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # On Linux this builds in a manylinux container, so that older systems can run the result.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          rust-toolchain: stable
          args: --release --out dist
      - name: Install the wheel, try it, and pack its binary
        env:
          TARGET: ${{ matrix.target }}
        run: |
          python -m pip install --no-index dist/*.whl
          gridspin -e 'grid 2 2; turn; assert cell 1 1 == 3'
          python -m zipfile -e dist/*.whl wheel
          mkdir archive
          cp wheel/*.data/scripts/gridspin* LICENSE README.md archive
          chmod +x archive/gridspin*
          if [[ $RUNNER_OS == Windows ]]; then
            (cd archive && python -m zipfile -c "../dist/gridspin-$TARGET.zip" ./*)
          else
            tar -czf "dist/gridspin-$TARGET.tar.gz" -C archive .
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.target }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  playground:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist
      - id: deploy
        uses: actions/deploy-pages@v4
