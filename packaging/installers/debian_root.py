"""A minimal Debian system in a folder, of this machine's release and from its mirror."""

import os
import platform
import shutil
import subprocess
from pathlib import Path

from installers.common import WORK, run

_DOWNLOADS = WORK / "debian-downloads"
# The mounts belong to the one command, and vanish with it.
_ENTER = """
mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" &&
mount --bind "$1" "$0/var/cache/apt/archives" && shift && exec chroot "$@"
"""


def _mirror(release: str) -> str:
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian"]
    found = subprocess.check_output([*query, f"Codename: {release}"], text=True).split()
    if not found:
        raise SystemExit("apt knows no Debian mirror. Run this on Debian, after `apt-get update`.")
    return found[0]


class DebianRoot:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        release = platform.freedesktop_os_release().get("VERSION_CODENAME", "")
        (_DOWNLOADS / "partial").mkdir(parents=True, exist_ok=True)
        dump = subprocess.check_output(["apt-config", "dump", "Acquire"], text=True).splitlines()
        settings = [line for line in dump if "Proxy" in line or "::Check-" in line]
        run(
            "mmdebstrap",
            "--quiet",
            "--variant=apt",
            "--dpkgopt=force-unsafe-io",
            *(f"--aptopt={line}" for line in settings),
            # Keep apt's lists, and keep its downloads for the next time.
            "--skip=cleanup/apt/lists,essential/unlink",
            '--setup-hook=mkdir -p "$1/var/cache/apt/archives"',
            f'--setup-hook=cp -r "{_DOWNLOADS}/." "$1/var/cache/apt/archives"',
            f'--customize-hook=cp -r "$1/var/cache/apt/archives/." "{_DOWNLOADS}"',
            release,
            folder,
            f"deb {_mirror(release)} {release} main",
        )
        shutil.copy("/etc/hosts", folder / "etc")

    def command(self, *words: object, user: str = "root", **variables: str) -> list[str]:
        """What runs `words` inside, with nothing of this machine's environment but its proxy."""
        environment = {
            **{name: value for name, value in os.environ.items() if name.endswith("_proxy")},
            "HOME": "/root" if user == "root" else f"/home/{user}",
            "PATH": "/usr/sbin:/usr/bin",
            "LANG": "C.UTF-8",
            **variables,
        }
        enter = ("unshare", "--mount", "sh", "-c", _ENTER, self.folder, _DOWNLOADS)
        inside = (f"--userspec={user}:{user}", self.folder, "/usr/bin/env", "-i")
        assignments = (f"{name}={value}" for name, value in environment.items())
        return [str(word) for word in (*enter, *inside, *assignments, *words)]

    def output(self, *words: object, user: str = "root", **variables: str) -> str:
        command = self.command(*words, user=user, **variables)
        done = subprocess.run(command, capture_output=True, text=True, timeout=900)
        if done.returncode:
            raise SystemExit(f"FAILED  {' '.join(map(str, words))}\n{done.stdout}{done.stderr}")
        return done.stdout

    def apt(self, *words: str) -> None:
        options = ("-qq", "--no-install-recommends")
        self.output("apt-get", *options, *words, DEBIAN_FRONTEND="noninteractive")
