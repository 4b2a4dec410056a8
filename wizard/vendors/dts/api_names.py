"""How the DTS API and its Terraform provider spell routes and details."""

import re
from pathlib import Path
from typing import Any

from wizard.core.catalog.loader import read_toml

CATALOG = Path(__file__).parent / "catalog"
# The detail of a change that says what is copied of the objects that it adds.
ADDED_OBJECTS = "added-objects"
REPORTED_JOB = "reported-job"  # in the identity too
PULLED_MARK = "PulledTask"  # the one field of a pulled file that is ours, with its version


def api_names() -> dict[str, Any]:
    return read_toml(CATALOG / "api.toml")


def snake_case(field: str) -> str:
    """Return a request field's name as the Python SDK spells it: DtsJobId is dts_job_id."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", field).lower()
