"""Generated requests: from the OpenAPI spec with schemathesis, and against every form."""

import html
import json
import random
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from tools.bench.common import report
from tools.member import ROUTE, Member, first_admin
from tools.stress.rig import Rig

FORM_REQUESTS = 5000
API_EXAMPLES = 600
PAGES = [
    "/diff/",
    "/dts/?job=sync&source=mysql",
    *(f"/dts/reserve/{step}?{ROUTE}" for step in ("", "export/", "explain/")),
    "/dts/reserve/?job=sync&source=tidb&dest=oss-lake",
    "/dts/reserve/?job=tracking&source=polardb-oracle&source-access=public",
    f"/dts/parameters/?{ROUTE}",
    "/datafusion/datafusion/?source=sqlserver",
    "/huawei/huawei-kafka/",
    f"/configurations/save/dts/reserve/?{ROUTE}",
    "/configurations/",
    *(
        f"/configurations/1/{tab}"
        for tab in ("", "history/", "diff/", "revisions/1/export/", "revisions/1/edit/")
    ),
    *(
        f"/{path}"
        for path in ("review/", "review/1/", "review/submit/2/", "accounts/", "accounts/people/")
    ),
    "/admin/review/submission/?status__exact=approved",
    "/admin/accounts/team/add/",
]
ODD = [
    *("", " ", "\0", "\r\n", "\u202e", "中文", "😀", "²", "a" * 3000),
    *("-1", "0", "9" * 30, "9" * 5000, "1e9", "NaN", "true", "null", "[]", "{}", "[[["),
    *('"', "'", "\\", "<b>", "../", "%", "%s", "a://b:c@d", "a=b;c&d"),
    *('{"$secret": "A"}', '[{"a": null}]', '{"": {"": []}}', '"\\ud800"'),
    *("0001-01-01T00:00", "9999-12-31T23:59", "Etc/GMT+12"),
]


def _mutated(value: Any, chance: random.Random) -> Any:
    """JSON with one part replaced, so that a draft gets past its first check."""
    if isinstance(value, dict) and value and chance.random() < 0.8:
        key = chance.choice([*value, "edits", "opened", "baselines", "running", "origin", "memo"])
        return value | {key: _mutated(value.get(key, {"reserve": {"maxRetryTime": 1}}), chance)}
    return chance.choice(
        [*ODD, None, 10**30, -1, [1, 1, "a"], [10**30, 1, ""], [], {}, [{"name": 1}]]
    )


def _request(page: str, text: str, chance: random.Random) -> tuple[str, dict[str, str] | None]:
    inputs = re.findall(
        r'<(?:input|select|textarea)\b[^>]*? name="([^"]+)"(?:[^>]*? value="([^"]*)")?', text
    )
    buttons = re.findall(r'<button\b[^>]*? name="([^"]+)"(?: value="([^"]*)")?', text)
    form = {
        html.unescape(name): html.unescape(value)
        for name, value in chance.sample(inputs, len(inputs))
    }
    form |= {
        html.unescape(n): html.unescape(v) for n, v in chance.sample(buttons, min(len(buttons), 1))
    }
    form.pop("csrfmiddlewaretoken", None)
    for name in chance.sample([*form, "page", "after", "document", "from"], chance.randint(1, 4)):
        form[name] = (
            json.dumps(_mutated(json.loads(form[name]), chance))
            if name == "_draft"
            else chance.choice(ODD)
        )
    if chance.random() < 0.25:
        names = [
            *chance.sample(sorted(form), min(len(form), 3)),
            *re.findall(r"[?&](\w+)=", page)[:1],
        ]
        query = urlencode({name: form.get(name, chance.choice(ODD))[:60] for name in names})
        return f"{page}{'&' if '?' in page else '?'}{query}", None
    targets = re.findall(r'(?:formaction|action|hx-post)="(/[^"#]*)', text)
    # These would end the session or the token that the run depends on.
    kept = [html.unescape(each) for each in targets if not re.search("sign-out|tokens/", each)]
    return chance.choice([page, *kept]), form


def _forms(admin: Member) -> Counter[int]:
    texts = {page: admin.send(page).text for page in PAGES} | {"/": admin.send("/").text}

    def one(seed: int) -> int:
        chance = random.Random(seed)
        path, form = _request(*chance.choice(list(texts.items())), chance)
        status = admin.send(path, form).status
        if status >= 500:
            print(f"  {status} from seed {seed}: {path[:100]}")
        return status

    with ThreadPoolExecutor(3) as pool:
        return Counter(pool.map(one, range(FORM_REQUESTS)))


def run(rig: Rig) -> None:
    with rig.server() as server:
        admin = first_admin(server)
        author = admin.invite("author")
        author.save("One")
        author.send("/configurations/1/share/", {"holder": "person-1", "level": 2})
        author.send("/review/submit/1/", {"revision": 1})
        admin.save("Two")
        schemathesis = [
            str(Path(sys.executable).with_name("schemathesis")),
            "run",
            f"{server.url}/api/v1/openapi.json",
            "--checks=not_a_server_error",
            f"--max-examples={API_EXAMPLES}",
            "--seed=1",
            "--workers=2",
            "--phases=examples,coverage,fuzzing",
            "--suppress-health-check=all",
            f"--header=Authorization: Bearer {admin.token()}",
        ]
        done = subprocess.run(
            schemathesis, cwd=rig.folder, capture_output=True, text=True, timeout=1200, check=False
        )
        logged = re.findall(r"wizard.requests \w+ /api/\S+ (\d+)", server.log.read_text())
        statuses = _forms(admin)
        tracebacks = re.findall(
            r"^Traceback.*?^\w[^\n]*", server.log.read_text(), re.DOTALL | re.MULTILINE
        )
    print(
        *(each[-700:] for each in list({t[-150:]: t for t in tracebacks}.values())[:8]),
        sep="\n",
        end="",
    )
    if done.returncode:
        print(done.stdout[-3000:])
    failed = sum(status >= 500 for status in (*map(int, logged), *statuses.elements()))
    report(
        "requests to the API, and to forms",
        f"{len(logged)}, {statuses.total()}",
        len(logged) + statuses.total() >= 10_000,
    )
    for name, counts in (("API", Counter(map(int, logged))), ("forms", statuses)):
        # Requests that were all turned away at the door would prove nothing.
        share = sum(count for status, count in counts.items() if status < 400) / counts.total()
        report(f"{name}: share answered without a refusal", f"{share:.0%}", share > 0.1)
    report("5xx", str(failed), failed == 0 and done.returncode == 0)
