"""Reads the operator's settings. A wrong one stops the start, naming itself but not its value."""

import os
import re
import sys
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn, TypeVar
from urllib.parse import urlsplit

from django.http.request import split_domain_port
from environs import Env, EnvError, validate
from platformdirs import user_data_path

env = Env()
Value = TypeVar("Value")

# docs/operating.md has a row for each.
EXPECTED = {
    "WIZARD_PUBLIC_URL": "an address such as https://wizard.example.com, with no path",
    "WIZARD_PROXY_HOPS": "the number of proxies in front of the server",
    "WIZARD_ALLOWED_HOSTS": "host names, joined by commas",
    "WIZARD_DATA_DIR": "a folder that this user can write to",
    "DATABASE_URL": "a URL such as postgres://user:password@host/name",
    "WIZARD_SECRET_KEY": "at least 50 random characters",
    "WIZARD_WORKERS": "a number from 1 to 64",
    "EMAIL_URL": "a URL such as smtp://host:25 or submission://user:password@host:587",
    "WIZARD_MAIL_FROM": "an email address",
    "WIZARD_DEBUG": "true or false",
}


def stop(name: str) -> NoReturn:
    sys.exit(f"{name} must be {EXPECTED[name]}.")


def setting(name: str, read: Callable[..., Value], default: Value, **checks: Any) -> Value:
    """An empty value counts as none, as compose files and CI systems often pass one."""
    if not (text := os.environ.get(name, "").strip()):
        return default
    os.environ[name] = text
    try:
        return read(name, **checks)
    except EnvError:
        stop(name)


def refuse_misspellings() -> None:
    for name in os.environ.keys() - EXPECTED.keys():
        if name.startswith("WIZARD_") and (meant := get_close_matches(name, EXPECTED, 1, 0.85)):
            sys.exit(f"{name} is not a setting. Did you mean {meant[0]}?")


def public_url() -> str:
    """As a browser writes it in an Origin header."""
    text = os.environ.get("WIZARD_PUBLIC_URL", "").strip().rstrip("/").lower()
    try:
        parts = urlsplit(text)
        usual = parts.port == {"http": 80, "https": 443}.get(parts.scheme, 0)
    except ValueError:
        stop("WIZARD_PUBLIC_URL")
    bare = f"{parts.scheme}://{parts.netloc}" == text and "@" not in text
    if text and not (parts.scheme in ("http", "https") and parts.hostname and bare):
        stop("WIZARD_PUBLIC_URL")
    return text.rpartition(":")[0] if usual else text


def allowed_hosts() -> list[str]:
    """Names alone, as Django compares them, though one may be given as an address."""
    given = os.environ.get("WIZARD_ALLOWED_HOSTS", "").replace(",", " ").split()
    bare = (re.sub(r"(?i)^https?://|/$|^\*(?=\.)", "", each) for each in given)
    names = [each if each == "*" else split_domain_port(each)[0] for each in bare]
    return names if all(names) else stop("WIZARD_ALLOWED_HOSTS")


def data_dir() -> Path:
    folder: Path = setting("WIZARD_DATA_DIR", env.path, user_data_path("replication-wizard"))
    try:
        folder = folder.expanduser()  # no shell does it for a value from a file
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        stop("WIZARD_DATA_DIR")
    return folder.resolve() if os.access(folder, os.W_OK) else stop("WIZARD_DATA_DIR")


def postgres() -> dict[str, Any] | None:
    found: Any = setting("DATABASE_URL", env.dj_db_url, None)
    if found and not (found["ENGINE"].endswith("postgresql") and found["NAME"]):
        stop("DATABASE_URL")
    return dict(found) if found else None


def number(name: str, default: int, low: int, high: int) -> int:
    return setting(name, env.int, default, validate=validate.Range(low, high))
