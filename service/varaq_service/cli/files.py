"""Reads the text files that people give to the command."""

import codecs
import sys
from pathlib import Path


class UsageError(Exception):
    """The command cannot do as it was told. The text says why, and what to do."""


def read_text(path: Path) -> str:
    """A file's text, or standard input's for "-". It may be UTF-16, as PowerShell writes."""
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeError:
        raise UsageError(f"{path} is not text in UTF-8 or UTF-16") from None
