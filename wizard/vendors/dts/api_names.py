"""How the DTS API and its Terraform provider spell routes and details."""

from pathlib import Path
from typing import Any

from wizard.core.catalog.loader import read_toml

CATALOG = Path(__file__).parent / "catalog"


def api_names() -> dict[str, Any]:
    return read_toml(CATALOG / "api.toml")
