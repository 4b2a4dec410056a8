"""Keeps query strings, share links and typed values out of the log, whoever writes to it."""

import logging
import re
import traceback
from typing import Any

QUERY_STRING = r"(?<=[\w/])\?[^\s'\"]+"
SHARE_LINK_CODE = r"(?<=/s/)[\w-]+"
PRIVATE_TEXT = re.compile(f"{QUERY_STRING}|{SHARE_LINK_CODE}")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return PRIVATE_TEXT.sub("…", super().format(record))

    def formatException(self, exc_info: Any) -> str:  # noqa: N802 - the name is logging's
        """Return an exception's frames and type. Its text often quotes the input, so it is cut."""
        exception_type, _exception, trace = exc_info
        frames = "".join(traceback.format_tb(trace))
        type_name = exception_type.__name__ if exception_type else "None"
        return f"Traceback:\n{frames}{type_name}"
