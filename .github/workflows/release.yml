# A tag such as v1.2.3 builds and tries every installer, and drafts a release.
# Signing and notarisation switch on when the repository has the secrets named below.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    # The check mounts /proc in a chroot.
    container: { image: "debian:12", options: --privileged }
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python3-venv
      - uses: actions/checkout@v5
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(cut -d'"' -f2 tcogui/version.py)"
      - run: packaging/build linux
      - run: packaging/build linux --check
      - uses: actions/upload-artifact@v4
        with: { name: package-linux, path: dist/, if-no-files-found: error }

  windows-build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git python3-venv
      - uses: actions/checkout@v5
      - name: Build, and sign if there is a certificate
        run: packaging/build windows
        env:
          WINDOWS_CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          WINDOWS_CERTIFICATE_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
          WINDOWS_TIMESTAMP_URL: ${{ secrets.WINDOWS_TIMESTAMP_URL }}
      - uses: actions/upload-artifact@v4
        with: { name: package-windows, path: dist/, if-no-files-found: error }

  windows:
    needs: windows-build
    runs-on: windows-2025
    timeout-minutes: 30
    env:
      SIGNED: ${{ secrets.WINDOWS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with: { name: package-windows, path: dist }
      - name: Windows trusts the signatures
        if: env.SIGNED == 'true'
        run: |
          foreach ($signature in Get-AuthenticodeSignature (Get-Item dist/*.exe, dist/*.msi).FullName) {
            if ($signature.Status -ne 'Valid') { throw $signature.StatusMessage }
          }
      - name: Install, use, upgrade and remove
        run: .github/try_on_windows.ps1
      - uses: actions/upload-artifact@v4
        if: always()
        with: { name: screenshots-windows, path: dist/*.png }

  macos:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.12" }
      - name: Build, and sign and notarise if there are credentials
        run: packaging/build macos
        env:
          MACOS_CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          MACOS_CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          MACOS_NOTARY_APPLE_ID: ${{ secrets.MACOS_NOTARY_APPLE_ID }}
          MACOS_NOTARY_TEAM_ID: ${{ secrets.MACOS_NOTARY_TEAM_ID }}
          MACOS_NOTARY_PASSWORD: ${{ secrets.MACOS_NOTARY_PASSWORD }}
      - run: packaging/build macos --check
      - uses: actions/upload-artifact@v4
        with: { name: package-macos, path: dist/, if-no-files-found: error }

  release:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { pattern: package-*, merge-multiple: true }
      - run: sha256sum --check ./*.sha256
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "tcogui $GITHUB_REF_NAME" tcogui*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
