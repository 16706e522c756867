"""Authenticode signing, which switches on when there is a certificate.

WINDOWS_CERTIFICATE           a .pfx file, in base64
WINDOWS_CERTIFICATE_PASSWORD  its password
WINDOWS_TIMESTAMP_URL         the issuer's RFC 3161 service, so that signatures outlive it
"""

import base64
import os
import shutil
import sys
import tempfile
from pathlib import Path

from installers.common import run


def can_sign() -> bool:
    return bool(os.environ.get("WINDOWS_CERTIFICATE"))


def sign(*paths: Path) -> None:
    if not can_sign():
        return
    with tempfile.TemporaryDirectory() as folder:
        certificate, password, signed = (Path(folder, name) for name in ("pfx", "pass", "signed"))
        certificate.write_bytes(base64.b64decode(os.environ["WINDOWS_CERTIFICATE"]))
        # In a file, where no list of processes shows it.
        secret = os.environ.get("WINDOWS_CERTIFICATE_PASSWORD")
        password.write_text(secret or "")
        options = ["-pkcs12", certificate, "-h", "sha256", "-n", "tcogui"]
        options += ["-readpass", password] if secret else []
        if service := os.environ.get("WINDOWS_TIMESTAMP_URL"):
            options += ["-ts", service]
        for path in paths:
            run("osslsigncode", "sign", *options, "-in", path, "-out", signed)
            shutil.move(signed, path)


if __name__ == "__main__":
    # NSIS calls this for the uninstaller.
    sign(Path(sys.argv[1]))
