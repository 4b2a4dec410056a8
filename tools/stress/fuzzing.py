"""Generated requests, to the API and to every form, must never be answered with a 5xx."""

import re
from collections import Counter

from tools.bench.common import report
from tools.http_client import first_admin
from tools.stress import fuzz_api, fuzz_forms
from tools.stress.installation import Rig


def run(rig: Rig) -> None:
    with rig.server() as server:
        admin = first_admin(server)
        author = admin.invite("author")
        author.save("One")
        author.send("/configurations/1/share/", {"holder": "person-1", "level": 2})
        author.send("/review/submit/1/", {"revision": 1})
        admin.save("Two")
        passed = fuzz_api.fuzz(server, admin.token(), rig.folder)
        logged = re.findall(r"wizard.requests \w+ /api/\S+ (\d+)", server.log.read_text())
        statuses = {"API": Counter(map(int, logged)), "forms": fuzz_forms.fuzz(admin)}
        signed_in = admin.send("/accounts/").status == 200
        failures = re.findall(
            r"^Traceback.*?^\w+$", server.log.read_text(), re.DOTALL | re.MULTILINE
        )
    for failure in {each[-400:] for each in failures}:
        print(failure)
    for name, counts in statuses.items():
        # Requests that were all turned away at the door would prove nothing.
        taken = sum(count for status, count in counts.items() if status < 400)
        report(f"{name}: requests, and those accepted", f"{counts.total()}, {taken}", taken > 1000)
    every = statuses["API"] + statuses["forms"]
    report("at least 10,000, signed in to the end", "", every.total() >= 10_000 and signed_in)
    failed = sum(count for status, count in every.items() if status >= 500)
    report("5xx", str(failed), failed == 0 and passed)
