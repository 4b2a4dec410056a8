"""Reads WIZARD_URL and WIZARD_TOKEN. No message repeats them, in case they were swapped."""

import os
import re

from wizard.cli import output
from wizard.core.messages import AllOf, Message
from wizard.core.origins import Origin, parse_origin
from wizard.operations.usage import UsageError

_TOKEN = re.compile(r"[!-~]{1,500}")


def url_and_token() -> tuple[str, str]:
    values = {name: os.environ.get(name, "").strip() for name in ("WIZARD_URL", "WIZARD_TOKEN")}
    missing = [name for name, value in values.items() if not value]
    if missing:
        text = Message(
            "Set {names}. WIZARD_URL is the wizard's address, such as https://wizard.example.com, "
            "and WIZARD_TOKEN is a token from your account page there.",
            names=AllOf(missing),
        )
        raise UsageError(text)
    origin = _origin(values["WIZARD_URL"])
    token = _token(values["WIZARD_TOKEN"])
    # A server may run without HTTPS inside a company's network, so this is no error.
    if origin.scheme == "http" and not origin.is_on_this_machine:
        note = Message(
            "WIZARD_URL starts with http://, so others on the network can read your token and "
            "alter what the wizard sends. Use https:// if you can."
        )
        output.print_notes([note])
    return origin.url, token


def _origin(text: str) -> Origin:
    origin = parse_origin(text.rstrip("/").removesuffix("/api/v1"))
    if origin is None:
        problem = Message(
            "WIZARD_URL must be an address such as https://wizard.example.com, with no path and "
            "no user name."
        )
        raise UsageError(problem)
    # On this machine it is `serve` that answers, and that speaks plain HTTP.
    if origin.is_on_this_machine and "://" not in text:
        return origin._replace(scheme="http")
    return origin


def _token(text: str) -> str:
    token = text.removeprefix("Bearer ").strip()
    if not _TOKEN.fullmatch(token):
        problem = Message(
            "WIZARD_TOKEN has a space or another character that no token has. Copy it again."
        )
        raise UsageError(problem)
    return token
