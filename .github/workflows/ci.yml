name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
      - run: cargo +1.95 fmt --all --check
      - run: cargo +1.95 clippy --locked --workspace --all-targets -- --deny warnings
      - run: cargo +1.95 test --locked
      - run: cargo +1.95 test --locked --package bevy_kineo

  binaries:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    permissions:
      contents: write
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, binary: kineo }
          - { os: macos-latest, name: macos-arm64, binary: kineo }
          - { os: windows-latest, name: windows-x86_64, binary: kineo.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      ARCHIVE: kineo-${{ github.ref_name }}-${{ matrix.name }}
      BINARY: target/release/${{ matrix.binary }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo +1.95 build --locked --release
      - name: Pack
        run: |
          mkdir "$ARCHIVE"
          cp "$BINARY" README.md LICENSE-* "$ARCHIVE"
          "$BINARY" man "$ARCHIVE/man"
          tar -czf "$ARCHIVE.tar.gz" "$ARCHIVE"
      - name: Attach to a draft release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md
          gh release upload "$GITHUB_REF_NAME" "$ARCHIVE.tar.gz"
