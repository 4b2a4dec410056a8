"""Reads the form of each page, and sends it back with a few values made odd."""

import html
import json
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlencode

from tools.http_client import ROUTE, Member

FORM_REQUESTS = 5000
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
    # These would end the session that the run depends on.
    kept = [html.unescape(each) for each in targets if not re.search("sign-out|logout", each)]
    return chance.choice([page, *kept]), form


def fuzz(admin: Member) -> Counter[int]:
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
