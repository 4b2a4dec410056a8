"""The named syntaxes that a text parameter can ask for."""

import ipaddress
import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlsplit

from wizard.core.findings import Problem
from wizard.core.messages import Message, Text
from wizard.core.quoting import shown
from wizard.core.values.java_patterns import check_pattern

TOPIC = Message("Enter 1 to 249 letters, digits, dots, underscores or hyphens")
IP = Message("Enter an IP address, such as 192.0.2.10")
URL = Message("Enter an http or https URL, or an IP address")
HOST = re.compile(r"[a-z0-9_](?:[a-z0-9_.-]{0,252})")


class Syntax(NamedTuple):
    prompt: Text
    check: Callable[[str], Problem | None]
    pattern: str = ""  # for JSON Schema; it may let more through than `check`
    ascii_only: bool = True


def is_ip(text: str) -> bool:
    try:
        ipaddress.ip_address(text)
    except ValueError:
        return False
    return True


def check_topic(text: str) -> Problem | None:
    if wrong := re.search(r"[^a-zA-Z0-9._-]", text):
        name = "a space" if wrong[0] == " " else shown(wrong[0])
        return Problem("bad-syntax", f"{TOPIC}; {name} is not allowed.")
    if len(text) > 249:
        return Problem("out-of-range", f"{TOPIC}; this has {len(text)}.")
    if text in (".", ".."):
        return Problem("bad-syntax", f"{TOPIC}, but not just one or two dots.")
    return None


def check_ip(text: str) -> Problem | None:
    return None if is_ip(text) else Problem("bad-syntax", f"{IP}; {shown(text)} is not one.")


def check_url(text: str) -> Problem | None:
    if is_ip(text):
        return None
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return Problem("bad-syntax", f"{URL}, with a port from 1 to 65535 if it has one.")
    named = HOST.fullmatch(host) and not host.replace(".", "").isdigit()
    spaced = re.search(r"\s", text)
    if spaced or port == 0 or parts.scheme not in ("http", "https") or not (named or is_ip(host)):
        return Problem("bad-syntax", f"{URL}; this is neither.")
    if (named or "@" in text) and "://" not in text:
        return Problem("bad-syntax", f"{URL}; start a URL with http:// or https://.")
    return None


SYNTAXES = {
    "topic": Syntax(TOPIC, check_topic, r"^(?!\.\.?$)[a-zA-Z0-9._-]{1,249}$(?!\n)"),
    "ip": Syntax(IP, check_ip),
    "url": Syntax(URL, check_url),
    "pattern": Syntax(Message("Enter a regular expression"), check_pattern, ascii_only=False),
}
