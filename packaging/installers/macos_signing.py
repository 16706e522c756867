"""Signing and notarisation, which switch on with these environment variables:

MACOS_CERTIFICATE, MACOS_CERTIFICATE_PASSWORD   a Developer ID Application .p12, in base64
MACOS_NOTARY_APPLE_ID, MACOS_NOTARY_TEAM_ID, MACOS_NOTARY_PASSWORD   an app-specific password

Without them the signature is ad hoc, and Gatekeeper stops a copy that was downloaded.
"""

import base64
import json
import os
import re
import secrets
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from installers.binaries import binaries
from installers.common import PACKAGING, run

IDENTIFIER = "org.tcogui.tcogui"
AD_HOC = "-"
_NOTARY = {
    "--apple-id": "MACOS_NOTARY_APPLE_ID",
    "--team-id": "MACOS_NOTARY_TEAM_ID",
    "--password": "MACOS_NOTARY_PASSWORD",
}


def _privately(*command: object) -> str:
    """Unlike `run`, it does not repeat the command, and so a password, when it fails."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command[0]} {command[1]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


@contextmanager
def signer() -> Iterator[str]:
    """The identity to sign with, held in a keychain that lasts for the build."""
    if not os.environ.get("MACOS_CERTIFICATE"):
        print("MACOS_CERTIFICATE is not set, so the signature is ad hoc.")
        yield AD_HOC
        return
    with tempfile.TemporaryDirectory() as folder:
        keychain, certificate = Path(folder, "build.keychain-db"), Path(folder, "identity.p12")
        certificate.write_bytes(base64.b64decode(os.environ["MACOS_CERTIFICATE"]))
        password = secrets.token_hex()
        search = ("security", "list-keychains", "-d", "user")
        others = shlex.split(_privately(*search))
        _privately("security", "create-keychain", "-p", password, keychain)
        try:
            run("security", "set-keychain-settings", keychain)
            _privately("security", "unlock-keychain", "-p", password, keychain)
            given = ("-P", os.environ.get("MACOS_CERTIFICATE_PASSWORD", ""))
            into = ("-k", keychain, "-T", "/usr/bin/codesign")
            _privately("security", "import", certificate, *given, *into)
            unprompted = ("-S", "apple-tool:,apple:", "-s", "-k", password)
            _privately("security", "set-key-partition-list", *unprompted, keychain)
            run(*search, "-s", keychain, *others)
            listing = _privately("security", "find-identity", "-v", "-p", "codesigning", keychain)
            found = re.search(r'([0-9A-F]{40}) "Developer ID Application', listing)
            if not found:
                raise SystemExit("MACOS_CERTIFICATE holds no valid Developer ID Application.")
            yield found[1]
        finally:
            run("security", "delete-keychain", keychain)


def _sign(identity: str, *words: object) -> None:
    # The hardened runtime refuses libraries that have no team, which ad hoc signatures lack.
    trusted = () if identity == AD_HOC else ("--timestamp", "--options", "runtime")
    run("codesign", "--force", "--sign", identity, *trusted, *words)


def sign_application(application: Path, identity: str) -> None:
    resources = application / "Contents" / "Resources"
    loose = [path for path in binaries(resources) if ".framework/" not in str(path)]
    _sign(identity, *loose, *resources.rglob("*.framework"))
    # The entitlement is for the callbacks of Python's ctypes.
    _sign(identity, "--entitlements", PACKAGING / "macos" / "entitlements.plist", application)
    run("codesign", "--verify", "--strict", application)


def sign_image(image: Path, identity: str) -> None:
    if identity != AD_HOC:
        run("codesign", "--sign", identity, "--timestamp", image)


def notarise(image: Path) -> None:
    missing = [name for name in _NOTARY.values() if not os.environ.get(name)]
    if len(missing) == len(_NOTARY):
        print("MACOS_NOTARY_APPLE_ID is not set, so it is not notarised.")
        return
    if missing:
        raise SystemExit(f"To notarise, also set {' and '.join(missing)}.")
    account = [word for flag, name in _NOTARY.items() for word in (flag, os.environ[name])]
    submit = ("submit", image, "--wait", "--output-format", "json")
    answer = json.loads(_privately("xcrun", "notarytool", *submit, *account))
    if answer["status"] != "Accepted":
        log = _privately("xcrun", "notarytool", "log", answer["id"], *account)
        raise SystemExit(f"Apple did not notarise it:\n{log}")
    run("xcrun", "stapler", "staple", image)
