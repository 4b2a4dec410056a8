"""The rows a second that the vendor states for each class of instance. It guarantees none."""

from typing import NamedTuple

# By job type, from the smallest class to the largest.
ROW_LIMITS = {
    "sync": {
        "micro": 200,
        "small": 2000,
        "medium": 5000,
        "large": 11_000,
        "xlarge": 17_000,
        "2xlarge": 34_000,
        "4xlarge": 68_000,
    },
    "migration": {
        "small": 2000,
        "medium": 5000,
        "large": 6000,
        "xlarge": 7000,
        "2xlarge": 11_000,
    },
}
# The API's spelling, for that of the vendor's pages.
OTHER_SPELLINGS = {"xxlarge": "2xlarge"}


class InstanceClass(NamedTuple):
    name: str
    row_limit: int


def find_class(job: str, name: str) -> InstanceClass | None:
    name = OTHER_SPELLINGS.get(name.lower(), name.lower())
    row_limit = ROW_LIMITS.get(job, {}).get(name)
    return None if row_limit is None else InstanceClass(name, row_limit)


def class_above(job: str, rows_per_second: float) -> InstanceClass | None:
    """Return the smallest class that moves more rows than that."""
    for name, row_limit in ROW_LIMITS[job].items():
        if row_limit > rows_per_second:
            return InstanceClass(name, row_limit)
    return None


def class_limits() -> list[tuple[str, int, int | None]]:
    """Return each class with its limit in a sync and in a migration, which has fewer classes."""
    return [
        (name, row_limit, ROW_LIMITS["migration"].get(name))
        for name, row_limit in ROW_LIMITS["sync"].items()
    ]
