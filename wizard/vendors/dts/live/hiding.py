"""Makes what DTS says about a failure safe to print. It may quote the whole request."""

import json
import re
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

from wizard.core.quoting import shortened
from wizard.core.secrets import MASK
from wizard.core.secrets.clues import with_clues_masked

MAX_MESSAGE = 400
# A word that has one of these is a part of a URL, or of the text that was signed.
_QUOTES_A_REQUEST = re.compile(r"=|%[0-9A-Fa-f]{2}")
_IDENTIFIER = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}")


class Secrets:
    """The values that must not be shown. Threads may share one."""

    def __init__(self) -> None:
        self._values: dict[str, None] = {}

    def add(self, values: Iterable[str]) -> None:
        self._values.update(dict.fromkeys(value for value in values if value))

    def safe_message(self, text: str) -> str:
        """Return one short line, without the known secrets and without what looks like one."""
        for spelling in sorted(self._spellings(), key=len, reverse=True):
            text = text.replace(spelling, MASK)
        words = with_clues_masked(text).split()
        kept = [MASK if _QUOTES_A_REQUEST.search(word) else word for word in words]
        return shortened(" ".join(kept), MAX_MESSAGE)

    def safe_identifier(self, value: object) -> str:
        """Return a code or a request ID, or nothing if it is anything else."""
        text = str(value) if isinstance(value, str | int) else ""
        # A short password can be a part of a real code by chance, and the code is needed.
        if not _IDENTIFIER.fullmatch(text) or text in self._values:
            return ""
        return text

    def _spellings(self) -> set[str]:
        """A secret travels in JSON, which may be in JSON again, and all that in a URL."""
        spellings = set(self._values)
        for _ in range(2):
            spellings |= {
                json.dumps(each, ensure_ascii=only_ascii)[1:-1]
                for each in spellings
                for only_ascii in (True, False)
            }
        return spellings | {
            encode(each, safe="", errors="replace")
            for each in spellings
            for encode in (quote, quote_plus)
        }
