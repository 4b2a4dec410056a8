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


def use(command: str, folder: Path) -> None:
    def run(*arguments: str, text: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [command, *arguments], input=text, capture_output=True, text=True, check=False
        )

    built = run("build", "huawei-kafka", "--set", "topic=t", "--set", "dataFormat=csv")
    assert json.loads(built.stdout) == {"topic": "t", "dataFormat": "CSV"}, built
    assert "[out-of-range]" in run("check", "-", text='{"maxRetryTime": 1}').stdout
    assert re.search(r"\d+\.\d+", run("--version").stdout)
    with served(folder / "server", command=command) as server:
        for path in (
            "/dts/reserve/?job=sync&source=mysql&dest=kafka",
            "/accounts/sign-in/",
            "/api/v1/docs",
        ):
            page = urlopen(server.url + path).read().decode()
            assets = re.findall(r'"(/static/[^"]+)"', page)
            assert len(assets) > 3, path
            assert all(urlopen(server.url + asset).read() for asset in assets)


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.chdir(folder)  # so that nothing is found by way of the checkout
        subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", ROOT], check=True)
        for way, source in (
            ("wheel", str(next(folder.glob("*.whl")))),
            ("git", f"git+{ROOT.as_uri()}"),
        ):
            subprocess.run([sys.executable, "-m", "venv", way], check=True)
            subprocess.run(
                [folder / way / "bin/pip", "install", "-q", "-c", PINS, source], check=True
            )
            use(str(folder / way / "bin/replication-wizard"), folder / way)
            print(f"Installed from {way}: serve, build and check work.")


if __name__ == "__main__":
    main()
