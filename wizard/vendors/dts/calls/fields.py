"""The request fields that several calls have."""

from wizard.core.calls import CallBuilder
from wizard.vendors.dts.api_names import api_names, snake_case

DB_LIST_VARIABLE = "DB_LIST"


def add_detail(call: CallBuilder, key: str, *, needed: bool | None = None) -> None:
    """Add a detail under the API's name for it."""
    call.add_detail(api_names()["details"][key], key, variables_of_detail(key)[0], needed=needed)


def variables_of_detail(key: str) -> list[str]:
    """Return the environment variable for an empty detail, and then any other name that it has."""
    variable = snake_case(api_names()["details"][key]).upper().replace("_ENDPOINT", "")
    if variable.endswith("_ORACLE_SID"):
        return [variable, variable.removesuffix("SID") + "SERVICE_NAME"]
    return [variable]


def add_direction(call: CallBuilder) -> None:
    """Say which task of a two-way sync is meant. Without it, DTS takes the forward one."""
    if direction := call.request.result.route.values.get("direction"):
        call.arguments["SynchronizationDirection"] = direction.title()
