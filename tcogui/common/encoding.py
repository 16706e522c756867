"""Bytes to text, for every file of a user's."""

from charset_normalizer import from_bytes

# Likeliest first. Left to its own ranking, the library takes a short UTF-8 quote in € for cp1252.
# Latin-1 takes the bytes that cp1252 lacks, so that a CSV in another code page still opens.
_USUAL = ("utf_8", "cp1252", "latin_1")
_WIDE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")


def encoding_of(content: bytes) -> str:
    """Of a whole file, or of a stream's `whole_lines`."""
    # A terminal's colour code scores 1 for mess and must pass; UTF-16 read as UTF-8 scores 4.
    fitting = from_bytes(content, cp_isolation=[*_USUAL, *_WIDE], threshold=2.0)
    names = [match.encoding for match in fitting]
    return next((name for name in (*_USUAL, *names) if name in names), "utf_8")


def decoded(content: bytes) -> str:
    # Some programs pad a file with zeros, which are no part of its text.
    unpadded = whole_lines(content) if content.endswith(b"\0") else content
    return content.decode(encoding_of(unpadded), "replace").lstrip("\ufeff").rstrip("\0\x1a")


def whole_lines(start: bytes) -> bytes:
    """A stream's first bytes, without the broken line, and so any broken character, at the end."""
    end = max(map(start.rfind, b"\n\r,"))
    # An even length keeps UTF-16 whole, in either order of its bytes.
    return start[: end + end % 2] if end > 0 else start
