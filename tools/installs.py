"""Installs the product in both documented ways, each outside the checkout, and uses it there."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from tools.server import served

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "requirements" / "run.txt"
PAGES = ["/dts/reserve/?job=sync&source=mysql&dest=kafka", "/accounts/sign-in/", "/api/v1/docs"]


def check_commands(command: str) -> None:
    def run(*arguments: str, text: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [command, *arguments], input=text, capture_output=True, text=True, check=False
        )

    built = run("build", "huawei-kafka", "--set", "topic=t", "--set", "dataFormat=csv")
    assert json.loads(built.stdout) == {"topic": "t", "dataFormat": "CSV"}, built
    assert "[out-of-range]" in run("check", "-", text='{"maxRetryTime": 1}').stdout
    assert re.search(r"\d+\.\d+", run("--version").stdout)


def check_pages(command: str, folder: Path) -> None:
    """Check that each page is served, with all its static files."""
    with served(folder, command=command) as server:
        for path in PAGES:
            page = urlopen(server.url + path).read().decode()
            assets = re.findall(r'"(/static/[^"]+)"', page)
            assert len(assets) > 3, path
            for asset in assets:
                assert urlopen(server.url + asset).read(), asset


def install(source: str, venv: Path) -> str:
    """Install the product in a new environment, and return the path of its command."""
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "-q", "-c", PINS, source], check=True)
    return str(venv / "bin/replication-wizard")


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.chdir(folder)  # so that nothing is found by way of the checkout
        subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", ROOT], check=True)
        wheel = next(folder.glob("*.whl"))
        sources = {"wheel": str(wheel), "git": f"git+{ROOT.as_uri()}"}
        for way, source in sources.items():
            command = install(source, folder / way)
            check_commands(command)
            check_pages(command, folder / way / "server")
            print(f"Installed from {way}: serve, build and check work.")


if __name__ == "__main__":
    main()
