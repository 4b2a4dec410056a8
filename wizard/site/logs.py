"""Keeps query strings and share links out of the log, whoever writes to it."""

import logging
import re

TELLING = re.compile(r"(?<=[\w/])\?[^\s'\"]+|(?<=/s/)[\w-]+")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return TELLING.sub("…", super().format(record))
