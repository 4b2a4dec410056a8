import sys

from tools.bench import (
    check,
    check_folder,
    dumps,
    library,
    live,
    long_list,
    objects_growth,
    objects_tab,
    pull,
    visit,
)
from tools.bench.common import missed

BENCHMARKS = {
    # First, since Linux counts this process's memory in the peak of each one that it starts.
    "check": check.run,
    "check-folder": check_folder.run,
    "live": live.run,
    "long-list": long_list.run,
    "objects-tab": objects_tab.run,
    "visit": visit.run,
    "objects-growth": objects_growth.run,
    "dumps": dumps.run,
    "library": library.run,
    "pull": pull.run,
}

for name in sys.argv[1:] or BENCHMARKS:
    BENCHMARKS[name]()
sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
