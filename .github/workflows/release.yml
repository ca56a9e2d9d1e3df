# Builds everything for a tag such as v0.1.0, and attaches it to a draft release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - name: Build the command
        run: |
          target=$(rustc --print host-tuple)
          name=keymaze-$GITHUB_REF_NAME-$target
          # A static program needs no library of the system's, and starts sooner.
          if [[ $RUNNER_OS != macOS ]]; then export RUSTFLAGS="-C target-feature=+crt-static"; fi
          # Apart from `target`, which the wheel's container uses with an older C library.
          cargo install --locked --path . --target "$target" --target-dir "$RUNNER_TEMP/target" --no-track --root "$name"
          cp LICENSE-* "$name"
          cp licenses/command.txt "$name/NOTICES.txt"
          cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" "$name/NOTICES-rust.html"
          if [[ $RUNNER_OS == Linux ]]; then
            cat /usr/share/doc/libc6/copyright /usr/share/common-licenses/LGPL-2.1 >"$name/NOTICES-glibc.txt"
          fi
          mkdir dist
          tar -czf "dist/$name.tar.gz" "$name"
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --out dist
          manylinux: auto
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: dist

  portable:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - name: Check that the tag names the version of every package
        run: |
          for manifest in {.,python}/Cargo.toml {.,web/npm}/package.json; do
            grep -m1 version "$manifest" | grep -F "\"${GITHUB_REF_NAME#v}\""
          done
      - name: Build the site, the npm package and the source packages
        run: |
          mkdir dist
          web/build
          tar -czf "dist/keymaze-$GITHUB_REF_NAME-site.tar.gz" -C web/dist site
          npm pack ./web/dist/npm --pack-destination dist
          pipx run maturin sdist --out dist
          cargo package --locked --no-verify
          cp target/package/*.crate dist
      - uses: actions/upload-artifact@v6
        with:
          name: portable
          path: dist

  draft:
    needs: [native, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
