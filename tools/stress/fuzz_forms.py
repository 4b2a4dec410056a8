"""Reads the form of each page, and sends it back with a few values made odd."""

import html
import json
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlencode

from tools.http_client import ROUTE, HttpClient

FORM_REQUESTS = 5000
PAGES = [
    "/diff/",
    "/dts/?job=sync&source=mysql",
    f"/dts/reserve/?{ROUTE}",
    f"/dts/reserve/export/?{ROUTE}",
    f"/dts/reserve/explain/?{ROUTE}",
    "/dts/reserve/?job=sync&source=tidb&dest=oss-lake",
    "/dts/reserve/?job=tracking&source=polardb-oracle&source-access=public",
    f"/dts/parameters/?{ROUTE}",
    "/datafusion/datafusion/?source=sqlserver",
    "/huawei/huawei-kafka/",
    f"/configurations/save/dts/reserve/?{ROUTE}",
    "/configurations/",
    "/configurations/1/",
    "/configurations/1/history/",
    "/configurations/1/diff/",
    "/configurations/1/revisions/1/export/",
    "/configurations/1/revisions/1/edit/",
    "/review/",
    "/review/1/",
    "/review/submit/2/",
    "/accounts/",
    "/accounts/people/",
    "/admin/review/submission/?status__exact=approved",
    "/admin/accounts/team/add/",
    "/",
]
ODD_TEXTS = [
    *("", " ", "\0", "\r\n", "\u202e", "中文", "😀", "²", "a" * 3000),
    *("-1", "0", "9" * 30, "9" * 5000, "1e9", "NaN", "true", "null", "[]", "{}", "[[["),
    *('"', "'", "\\", "<b>", "../", "%", "%s", "a://b:c@d", "a=b;c&d"),
    *('{"$secret": "A"}', '[{"a": null}]', '{"": {"": []}}', '"\\ud800"'),
    *("0001-01-01T00:00", "9999-12-31T23:59", "Etc/GMT+12"),
]
ODD_JSON: list[Any] = [
    *ODD_TEXTS,
    None,
    10**30,
    -1,
    [1, 1, "a"],
    [10**30, 1, ""],
    [],
    {},
    [{"name": 1}],
]
DRAFT_KEYS = ["edits", "opened", "baselines", "running", "origin", "memo"]
QUERY_NAMES = ["page", "after", "document", "from"]

# Each finds a name and, if there is one, a value.
INPUT = re.compile(r'<(?:input|select|textarea)\b[^>]*? name="([^"]+)"(?:[^>]*? value="([^"]*)")?')
BUTTON = re.compile(r'<button\b[^>]*? name="([^"]+)"(?: value="([^"]*)")?')
FORM_TARGET = re.compile(r'(?:formaction|action|hx-post)="(/[^"#]*)')

Form = dict[str, str]


def _mutate_json(value: Any, chance: random.Random) -> Any:
    """Return the JSON with only one part replaced, so that a draft gets past its first check."""
    if isinstance(value, dict) and value and chance.random() < 0.8:
        key = chance.choice([*value, *DRAFT_KEYS])
        inner = value.get(key, {"reserve": {"maxRetryTime": 1}})
        return value | {key: _mutate_json(inner, chance)}
    return chance.choice(ODD_JSON)


def _read_form(markup: str, chance: random.Random) -> Form:
    """Return what a browser might send: a value for each input, and one button."""
    controls = INPUT.findall(markup)
    chance.shuffle(controls)  # of several radios with one name, the last one counts
    buttons = BUTTON.findall(markup)
    if buttons:
        controls.append(chance.choice(buttons))
    form = {html.unescape(name): html.unescape(value) for name, value in controls}
    form.pop("csrfmiddlewaretoken", None)
    return form


def _mutate_form(form: Form, chance: random.Random) -> None:
    for name in chance.sample([*form, *QUERY_NAMES], chance.randint(1, 4)):
        if name == "_draft":
            draft = json.loads(form[name])
            form[name] = json.dumps(_mutate_json(draft, chance))
        else:
            form[name] = chance.choice(ODD_TEXTS)


def _with_odd_query(page: str, form: Form, chance: random.Random) -> str:
    """Return the page's address with a few of the form's values, and its first parameter again."""
    names = chance.sample(sorted(form), min(len(form), 3))
    first_parameter = re.search(r"\?(\w+)=", page)
    if first_parameter:
        names.append(first_parameter[1])
    values = {}
    for name in names:
        value = form.get(name, chance.choice(ODD_TEXTS))
        values[name] = value[:60]
    separator = "&" if "?" in page else "?"
    return page + separator + urlencode(values)


def _form_targets(markup: str) -> list[str]:
    targets = []
    for target in FORM_TARGET.findall(markup):
        # Signing out would end the session that the run depends on.
        if "sign-out" not in target and "logout" not in target:
            targets.append(html.unescape(target))
    return targets


def fuzz(admin: HttpClient) -> Counter[int]:
    """Send the requests, and return how many got each status."""
    markup_by_page = {page: admin.send(page).text for page in PAGES}

    def send_one(seed: int) -> int:
        chance = random.Random(seed)
        page = chance.choice(PAGES)
        markup = markup_by_page[page]
        form = _read_form(markup, chance)
        _mutate_form(form, chance)
        if chance.random() < 0.25:
            path = _with_odd_query(page, form, chance)
            reply = admin.send(path)
        else:
            path = chance.choice([page, *_form_targets(markup)])
            reply = admin.send(path, form)
        if reply.status >= 500:
            print(f"  {reply.status} from seed {seed}: {path[:100]}")
        return reply.status

    with ThreadPoolExecutor(3) as pool:
        return Counter(pool.map(send_one, range(FORM_REQUESTS)))
