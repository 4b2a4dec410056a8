"""What release 0.1.0 stored and answered. format_1/README.md describes the files."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent / "format_1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))
LINKS = json.loads((FOLDER / "links.json").read_text("utf-8"))

PEOPLE = EXPECTED["people"]
TOKENS = EXPECTED["tokens"]
CONFIGURATIONS = EXPECTED["configurations"]

ADMIN = "adele"
REVIEWER = "rupert"
AUTHOR = "mirela"  # can view every configuration, and holds the personal token
DEACTIVATED = "dorian"
