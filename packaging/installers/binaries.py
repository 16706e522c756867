"""What a Linux (ELF) or macOS (Mach-O) program or library links to, read on either system."""

import hashlib
import re
import struct
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_ELF, _MACH_O, _UNIVERSAL = b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
# From Apple's mach/machine.h, mach-o/loader.h and kern/cs_blobs.h.
_ARM64 = 0x0100000C
_LIBRARIES = (0xC, 0x80000018, 0x8000001F, 0x80000023)
_SEARCH_PATH, _SIGNATURE, _BUILD_VERSION = 0x8000001C, 0x1D, 0x32
_CODE_DIRECTORY = b"\xfa\xde\x0c\x02"
_HASHES = {1: "sha1", 2: "sha256", 3: "sha256", 4: "sha384"}


def _magic(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4)


def binaries(folder: Path) -> list[Path]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink())
    return [path for path in files if _magic(path) in (_ELF, _MACH_O, _UNIVERSAL)]


def linked(path: Path) -> list[str]:
    if _magic(path) != _ELF:
        return MachO.read(path).libraries()
    listing = subprocess.check_output(["readelf", "--dynamic", path], text=True)
    return re.findall(r"\(NEEDED\).*\[(.+)\]", listing)


@dataclass(frozen=True)
class MachO:
    """The Apple silicon part of a file."""

    data: bytes

    @classmethod
    def read(cls, path: Path) -> "MachO":
        data = path.read_bytes()
        if data.startswith(_UNIVERSAL):
            for part in range(struct.unpack_from(">I", data, 4)[0]):
                processor, _, start, size = struct.unpack_from(">4I", data, 8 + 20 * part)
                if processor == _ARM64:
                    return cls(data[start : start + size])
        elif data.startswith(_MACH_O + struct.pack("<I", _ARM64)):
            return cls(data)
        raise SystemExit(f"{path} holds no code for Apple silicon.")

    def _commands(self, *kinds: int) -> Iterator[bytes]:
        place = 32
        for _ in range(struct.unpack_from("<I", self.data, 16)[0]):
            kind, size = struct.unpack_from("<2I", self.data, place)
            if kind in kinds:
                yield self.data[place : place + size]
            place += size

    def _names(self, *kinds: int) -> list[str]:
        return [
            command[struct.unpack_from("<I", command, 8)[0] :].split(b"\0")[0].decode()
            for command in self._commands(*kinds)
        ]

    def libraries(self) -> list[str]:
        return self._names(*_LIBRARIES)

    def search_paths(self) -> list[str]:
        return self._names(_SEARCH_PATH)

    def oldest_macos(self) -> tuple[int, int]:
        versions = [
            struct.unpack_from("<I", each, 12)[0] for each in self._commands(_BUILD_VERSION)
        ]
        return divmod(max(versions, default=0) >> 8, 256)

    def signature_holds(self) -> bool:
        """Whether every page has the hash that was signed. macOS stops a program if one has not."""
        command = next(self._commands(_SIGNATURE), None)
        if command is None:
            return False
        blobs = self.data[struct.unpack_from("<I", command, 8)[0] :]
        count = struct.unpack_from(">I", blobs, 8)[0]
        starts = (struct.unpack_from(">I", blobs, 16 + 8 * each)[0] for each in range(count))
        directory = blobs[next(at for at in starts if blobs.startswith(_CODE_DIRECTORY, at)) :]
        first, _, _, pages, end, size, kind, _, power = struct.unpack_from(">5I4B", directory, 16)
        code = memoryview(self.data)[:end]
        return directory[first : first + pages * size] == b"".join(
            hashlib.new(_HASHES[kind], code[page << power : (page + 1) << power]).digest()[:size]
            for page in range(pages)
        )
