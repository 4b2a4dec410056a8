"""Finds a Chromium for the tests and the benchmark. Run as a script, it gets one if need be."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Browser, Playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def on_path() -> str | None:
    """Return the path of a Chromium on PATH, if there is one."""
    for name in NAMES:
        path = shutil.which(name)
        if path:
            return path
    return None


def launch(playwright: Playwright, *arguments: str) -> Browser:
    """Start the browser on PATH, or else Playwright's own. Raise if there is neither."""
    return playwright.chromium.launch(executable_path=on_path(), args=[*QUIET, *arguments])


def install() -> None:
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__" and not on_path():
    install()
