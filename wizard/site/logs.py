"""Keeps query strings, share links and typed values out of the log, whoever writes to it."""

import logging
import re
import traceback
from typing import Any

TELLING = re.compile(r"(?<=[\w/])\?[^\s'\"]+|(?<=/s/)[\w-]+")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return TELLING.sub("…", super().format(record))

    def formatException(self, ei: Any) -> str:  # noqa: N802 - the name is logging's
        """Where and of what type, but not its text, which often quotes the input."""
        kind, _, frames = ei
        return f"Traceback:\n{''.join(traceback.format_tb(frames))}{kind and kind.__name__}"
