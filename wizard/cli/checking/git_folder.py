"""What the walk needs from .git: the local ignore rules, and which files are tracked."""

import re
import struct
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from wizard.core.limits import MIB

MAX_INDEX_BYTES = 256 * MIB
USES_SHA256 = re.compile(rb"objectformat[ \t]*+=[ \t]*+sha256", re.IGNORECASE)
# The layout of the index, from git's page gitformat-index.
HEADER = struct.Struct(">4sII")  # a signature, the version and the number of entries
TIMES_AND_SIZE_BYTES = 40
HAS_MORE_FLAGS = 0x40


class GitFolder:
    """The .git of the repository at `root`. Without one, nothing is tracked."""

    def __init__(self, root: Path) -> None:
        self.own = root / ".git"
        # A submodule or a second working tree has a file in its place, which says where it is.
        if pointer := _read(self.own).removeprefix(b"gitdir:").strip():
            self.own = root / pointer.decode(errors="surrogateescape")
        common = _read(self.own / "commondir").strip()
        self.common = self.own / common.decode(errors="surrogateescape")

    @property
    def exclude_file(self) -> Path:
        return self.common / "info" / "exclude"

    @cached_property
    def tracked(self) -> set[str]:
        """The tracked files and their folders, from the root. No ignore rule hides those."""
        hash_bytes = 32 if USES_SHA256.search(_read(self.common / "config")) else 20
        paths: set[str] = set()
        try:
            for name in _names_in_index(_read(self.own / "index"), hash_bytes):
                path = name.decode(errors="surrogateescape")
                while path and path not in paths:
                    paths.add(path)
                    path = path.rpartition("/")[0]
        except (struct.error, IndexError, ValueError):
            pass  # there is no index yet, or it is damaged
        return paths


def _names_in_index(index: bytes, hash_bytes: int) -> Iterator[bytes]:
    signature, version, count = HEADER.unpack_from(index)
    if signature != b"DIRC":
        return
    name = b""
    start = HEADER.size
    for _ in range(count):
        flags_at = start + TIMES_AND_SIZE_BYTES + hash_bytes
        at = flags_at + (4 if index[flags_at] & HAS_MORE_FLAGS else 2)
        if version < 4:
            end = index.index(0, at)
            name = index[at:end]
            start += (end - start + 8) // 8 * 8  # padded with one to eight NULs
        else:
            # Each name says how much to take off the one before, and what to add.
            dropped, at = _number_at(index, at)
            end = index.index(0, at)
            name = name[: len(name) - dropped] + index[at:end]
            start = end + 1
        yield name


def _number_at(index: bytes, at: int) -> tuple[int, int]:
    """Return a number with seven bits in each byte, and where it ends."""
    number = index[at] & 0x7F
    while index[at] & 0x80:
        at += 1
        number = ((number + 1) << 7) | (index[at] & 0x7F)
    return number, at + 1


def _read(path: Path) -> bytes:
    try:
        if not path.is_file() or path.stat().st_size > MAX_INDEX_BYTES:
            return b""
        return path.read_bytes()
    except OSError:
        return b""
