"""A stand-in for DTS on loopback. It keeps tasks, changes them as DTS is said to, and can fail.

- `jobs.py` has a task and its switches.
- `service.py` answers the calls. To teach it another, add a method with its name in snake case.
- `gateway.py` has what comes before any call: keys, permissions, throttling and failures.
- `server.py` speaks HTTP.

`python -m tests.vendors.dts.stand_in 60` serves 60 tasks, to try the commands by hand.
"""

from tests.vendors.dts.stand_in.gateway import (
    FAILURES,
    KEY_ID,
    LOST_REPLY,
    Received,
    Reply,
    StandIn,
)
from tests.vendors.dts.stand_in.jobs import (
    FULL_SETTINGS,
    INCREMENTAL_CODES,
    INCREMENTAL_SETTINGS,
    PHASES,
    REGION,
    STATUSES,
    Job,
    Setting,
    rds,
)
from tests.vendors.dts.stand_in.server import serving
from tests.vendors.dts.stand_in.service import RefusedError

__all__ = [
    "FAILURES",
    "FULL_SETTINGS",
    "INCREMENTAL_CODES",
    "INCREMENTAL_SETTINGS",
    "KEY_ID",
    "LOST_REPLY",
    "PHASES",
    "REGION",
    "STATUSES",
    "Job",
    "Received",
    "RefusedError",
    "Reply",
    "Setting",
    "StandIn",
    "rds",
    "serving",
]
