name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  native:
    name: The command and the wheel
    strategy:
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: cargo xtask dist command
      - run: cargo xtask dist python
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.system }}
          path: target/dist
          if-no-files-found: error

  web:
    name: The page and the npm archive
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo xtask dist js
      - run: cargo xtask dist web
      - uses: actions/upload-artifact@v4
        with:
          name: dist-web
          path: target/dist
          if-no-files-found: error
      - run: install -D target/dist/evenhand.html target/site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  release:
    needs: [native, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes 'See CHANGELOG.md.' ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
