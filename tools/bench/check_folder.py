"""`check FOLDER`: 200 Terraform files against one, and with 10,000 unrelated files besides."""

import json
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tools.bench.check import TYPICAL, timed
from tools.bench.common import report
from tools.server import COMMAND

TASKS = 200
UNRELATED_FILES = 10_000
FILES_IN_A_FOLDER = 14
ROUNDS = 7

TASK = """\
resource "alicloud_dts_synchronization_job" "shop_NUMBER" {
  dts_instance_id                    = alicloud_dts_synchronization_instance.shop.id
  dts_job_name                       = "shop-NUMBER"
  source_endpoint_instance_type      = "RDS"
  source_endpoint_engine_name        = "MySQL"
  source_endpoint_instance_id        = "rm-sourceNUMBER"
  source_endpoint_password           = var.password
  destination_endpoint_instance_type = "RDS"
  destination_endpoint_engine_name   = "MySQL"
  destination_endpoint_instance_id   = "rm-destinationNUMBER"
  structure_initialization           = true
  data_initialization                = true
  data_synchronization               = true
  db_list = jsonencode({ shop_NUMBER = { name = "shop_NUMBER", all = true } })
  reserve = jsonencode({
    targetTableMode = "0"
    triggerMode     = "manual"
    maxRetryTime    = 7NUMBER
  })
}
"""
# Each is repeated to a size of 1 to 8 KB. Some have words that a task has too.
PYTHON = '''\
def load_NUMBER(source, parameters=None):
    """Return all the rows that are not reserved."""
    parameters = parameters or {}
    return [row for row in source.rows(**parameters) if not row.reserved]


'''
YAML = "service_NUMBER:\n  image: shop:1.NUMBER\n  parameters:\n    replicas: 3\n    zone: all\n"
TERRAFORM = """\
resource "alicloud_db_instance" "db_NUMBER" {
  engine = "MySQL"
  parameters {
    name  = "max_connections"
    value = var.connections
  }
}
"""
SHELL = 'echo "step NUMBER"\naliyun ecs DescribeInstances --RegionId "$REGION" | jq .\n'
SCRIPT = "export function itemNUMBER(list) {\n  return list.filter((each) => each.ok);\n}\n"
MARKDOWN = "## Step NUMBER\n\nRun the job, and wait until all its tables are copied.\n\n"
PIECES = {"py": PYTHON, "yml": YAML, "tf": TERRAFORM, "sh": SHELL, "js": SCRIPT, "md": MARKDOWN}
MIX = ["py"] * 6 + ["js"] * 4 + ["json"] * 3 + ["yml", "tf", "md"] * 2 + ["sh"]
IGNORED = [
    *("*.log", "*.tmp", "*.bak", "*.swp", "*.so", "*.egg", "*.tfstate", "*.py[cod]", "!keep.log"),
    *("build/", "dist/", "node_modules/", "__pycache__/", ".venv/", ".tox/", ".idea/"),
    *(f"/cache{number}/**/*.json" for number in range(60)),
]


def write_tasks(folder: Path, count: int) -> None:
    (folder / "dts").mkdir(parents=True)
    for number in range(count):
        (folder / f"dts/shop_{number}.tf").write_text(TASK.replace("NUMBER", f"{number:03}"))


def write_unrelated(folder: Path) -> None:
    (folder / ".gitignore").write_text("\n".join(IGNORED))
    for number in range(UNRELATED_FILES):
        ending = MIX[number % len(MIX)]
        group = number // FILES_IN_A_FOLDER
        path = folder / f"services/service{group // 25}/part{group}/file{number}.{ending}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(unrelated_text(ending, number))


def unrelated_text(ending: str, number: int) -> str:
    size = 1000 * (1 + number % 8)
    if ending == "json":
        # One in ten has a word that makes the wizard parse it.
        scope = "all" if number // len(MIX) % 10 == 0 else "some"
        rows = [{"name": f"item{row}", "scope": scope, "value": row} for row in range(size // 80)]
        return json.dumps({"version": number, "items": rows}, indent=2)
    piece = PIECES[ending]
    return "".join(piece.replace("NUMBER", str(count)) for count in range(size // len(piece)))


def refuse_wrong_count(folder: Path, tasks: int) -> None:
    """A run that finds no task would be quick."""
    done = subprocess.run([COMMAND, "check", ".", "--json"], cwd=folder, capture_output=True)
    if json.loads(done.stdout)["summary"]["tasks"] != tasks:
        raise RuntimeError(f"The check of {folder.name} did not find {tasks} tasks")


def run() -> None:
    print("check-folder")
    with TemporaryDirectory() as name:
        root = Path(name)
        (root / "one.json").write_text(json.dumps(TYPICAL, indent=2))
        write_tasks(root / "one", 1)
        write_tasks(root / "tasks", TASKS)
        write_tasks(root / "mixed", TASKS)
        write_unrelated(root / "mixed")
        refuse_wrong_count(root / "mixed", TASKS)
        paths = ("one.json", "one/dts/shop_0.tf", "tasks", "mixed")
        rounds = [
            [timed([COMMAND, "check", path], name)[0] for path in paths] for _ in range(ROUNDS)
        ]
    one_json, one, many, mixed = (median(times) for times in zip(*rounds, strict=True))
    report(f"one Terraform file (one JSON file: {one_json:.0f} ms)", f"{one:.0f} ms")
    report("200 Terraform files / one of them (at most 6)", f"{many / one:.1f}", many <= 6 * one)
    report("  the same / one JSON file", f"{many / one_json:.1f}")
    report("with 10,000 other files / one (at most 10)", f"{mixed / one:.1f}", mixed <= 10 * one)
    report("  the same / one JSON file", f"{mixed / one_json:.1f}")
