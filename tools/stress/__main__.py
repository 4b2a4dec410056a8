import sys

from tools.bench.common import missed
from tools.stress import contention, crashes, fuzzing, memory, outages
from tools.stress.cost import trial as cost
from tools.stress.installation import temporary_installation

TRIALS = {
    "contention": contention.run,
    "crashes": crashes.run,
    "stopped": outages.run_with_stopped_database,
    "full": outages.run_with_full_disk,
    "fuzzing": fuzzing.run,
    "memory": memory.run,
    "cost": cost.run,
    "code-cost": cost.run_with_code,
}

chosen = sys.argv[1:] or list(TRIALS)
for name in chosen:
    for database in ("SQLite", "PostgreSQL"):
        print(f"{name} on {database}", flush=True)
        with temporary_installation(database, small_disk=(name == "full")) as installation:
            TRIALS[name](installation)
if missed:
    sys.exit(f"Missed: {'; '.join(missed)}")
