"""Tells whether a host is this machine, so that plain HTTP to it crosses no network."""

from ipaddress import ip_address


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
