"""Huawei's Kafka destination: the key against the user's own list of columns."""

import re
from collections.abc import Iterator

from wizard.core.documents.draft import Evaluation
from wizard.core.findings import Finding
from wizard.core.near_miss import nearest
from wizard.core.quoting import shown
from wizard.core.values.number import whole

KEY_INDEX, COLUMN_AS_KEY = "keyIndex", "additionalConfig/columnAsKey"


def check(result: Evaluation) -> Iterator[Finding]:
    columns = result.check_only_values.get("columns")
    if not columns:
        return
    # Huawei states neither rule, and the list is only the user's word, so these are warnings.
    index = whole(result.values.get(KEY_INDEX)) if KEY_INDEX in result.applicable else None
    if index is not None and index >= len(columns):
        message = f"Your columns go from 0 to {len(columns) - 1}, so {index} is none of them."
        yield Finding("warning", "contradiction", KEY_INDEX, message)
    key = result.values.get(COLUMN_AS_KEY) if COLUMN_AS_KEY in result.applicable else None
    known = set(columns)
    names = re.findall(r"@\{([^{}]+)\}", key) if isinstance(key, str) else ()
    if stranger := next((name for name in names if name not in known), None):
        meant = nearest(stranger[:100], tuple(columns[:1000]), 0.7)
        hint = f" Did you mean {shown(meant)}?" if meant else ""
        message = f"{shown(stranger)} is not one of your columns.{hint}"
        yield Finding("warning", "contradiction", COLUMN_AS_KEY, message)
