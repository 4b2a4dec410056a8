import sys

from tools.bench.common import missed
from tools.stress import contention, crashes, fuzzing, memory, outages
from tools.stress.installation import rig

TRIALS = {
    "contention": contention.run,
    "crashes": crashes.run,
    "stopped": outages.stopped,
    "full": outages.full,
    "fuzzing": fuzzing.run,
    "memory": memory.run,
}

for name in sys.argv[1:] or TRIALS:
    for database in ("SQLite", "PostgreSQL"):
        print(f"{name} on {database}", flush=True)
        with rig(database, small_disk=name == "full") as installation:
            TRIALS[name](installation)
sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
