"""Requests that schemathesis generates from the OpenAPI spec."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from tools.http_client import Member
from tools.server import Served
from wizard.vendors import product

EXAMPLES = 350


def _steered(spec: dict[str, Any]) -> dict[str, Any]:
    """With real formats, routes, keys and IDs. Random ones are refused before the engine runs."""
    keys: dict[str, Any] = {key: {} for key in list(product("dts").main_format.parameters)[::3]}
    values = {"type": "object", "properties": keys, "maxProperties": 4}
    ends = ("mysql", "kafka", "adb-mysql")
    real = {
        "format": {"enum": ["reserve"]},
        "route": {"enum": [{"job": "sync", "source": "mysql", "dest": dest} for dest in ends]},
        "as": {"enum": ["json", "string", "aliyun", "terraform", "python"]},
        "set": values,
        "from": values,
        "document": values,
    }
    for shape in spec["components"]["schemas"].values():
        members = shape.get("properties", {})
        if "route" in members:
            members.update({name: real[name] for name in members.keys() & real.keys()})
            shape["required"] = sorted({*shape.get("required", ()), "route"})
            for name in ("jdbc", "details", "undo"):
                members.pop(name, None)
    for operations in spec["paths"].values():
        for parameter in (p for each in operations.values() for p in each["parameters"]):
            if parameter["in"] == "path":
                parameter["schema"] = {"type": "integer", "minimum": 1, "maximum": 50}
    return spec


def fuzz(server: Served, token: str, folder: Path) -> bool:
    """Once from the spec as it is served, and once steered. True if schemathesis found nothing."""
    served = Member(server.url).send("/api/v1/openapi.json").text
    passed = True
    for mode, spec in (("all", served), ("positive", json.dumps(_steered(json.loads(served))))):
        (folder / "openapi.json").write_text(spec)
        command = [
            str(Path(sys.executable).with_name("schemathesis")),
            "run",
            "openapi.json",
            f"--url={server.url}",
            f"--mode={mode}",
            f"--max-examples={EXAMPLES}",
            f"--header=Authorization: Bearer {token}",
            "--checks=not_a_server_error",
            "--phases=examples,coverage,fuzzing",
            "--suppress-health-check=all",
            "--seed=1",
            "--workers=2",
        ]
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, timeout=1200, check=False
        )
        if done.returncode:
            print(done.stdout[-3000:])
            passed = False
    return passed
