"""The address of a server as people type it: a host, with or without a scheme and a port."""

import re
from ipaddress import IPv6Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

_ORIGIN = re.compile(
    r"(?:(?P<scheme>https?)://)?"
    r"(?:(?:[a-z0-9][a-z0-9_-]{0,62}\.){0,10}[a-z0-9][a-z0-9_-]{0,62}|\[(?P<ipv6>[0-9a-f:]{2,45})\])"
    r"(?::(?P<port>[0-9]{1,5}))?"
)
HIGHEST_PORT = 65535


class Origin(NamedTuple):
    scheme: str
    host: str  # with its port, if it has one

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.host}"

    @property
    def is_on_this_machine(self) -> bool:
        return is_loopback(urlsplit(self.url).hostname or "")


def parse_origin(text: str) -> Origin | None:
    """Return None if it has a path, a user name or anything else. A bare host means HTTPS."""
    typed = text.strip().lower().rstrip("/")
    match = _ORIGIN.fullmatch(typed)
    if not match or not 0 < int(match["port"] or 443) <= HIGHEST_PORT:
        return None
    if match["ipv6"]:
        try:
            IPv6Address(match["ipv6"])
        except ValueError:
            return None
    return Origin(match["scheme"] or "https", typed.rpartition("/")[2])


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
