name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # The zip takes its libraries' licence texts from Debian's packages.
  build:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make release
      - name: Check that the tag is this version's
        run: test -f "dist/sheetgen-${GITHUB_REF_NAME#v}-windows.zip"
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/
          if-no-files-found: error

  publish:
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist
      - name: Attach the wheel and the zip to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: >
          gh release create "$GITHUB_REF_NAME" dist/*.whl dist/*.zip --verify-tag
          --title "sheetgen ${GITHUB_REF_NAME#v}"
          --notes "On Windows, download the zip. On macOS and Linux, download the .whl file. The README says what to do next, and CHANGELOG.md what is new."
