name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # The scripts install Debian's packages, as root.
    container: rust:1-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          path: evenhand
          persist-credentials: false
      - name: Check out other people's vectors
        uses: actions/checkout@v5
        with:
          repository: ${{ vars.SHARED_REPOSITORY }}
          path: shared
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - run: apt-get update -qq && apt-get install -qq -y python3-venv
      - run: .ci/run
        working-directory: evenhand
