"""Fifty clients save, edit one configuration, submit and decide, all at once."""

import json
import random
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field

from tools.bench.common import report
from tools.http_client import CONFIRM, Member, Reply, first_admin
from tools.stress.installation import Rig

CLIENTS, SECONDS = 50, 60


@dataclass
class Tally:
    """Lists, since appending is safe between threads."""

    statuses: list[int] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)  # acknowledged edits of the shared configuration
    names: list[str] = field(default_factory=list)  # acknowledged new configurations
    reviews: list[str] = field(default_factory=list)
    decided: list[str] = field(default_factory=list)

    def done(self, reply: Reply) -> bool:
        self.statuses.append(reply.status)
        return reply.status == 302


def _edit_shared(member: Member, url: str, key: str, tally: Tally) -> None:
    """Add a key of one's own to the latest revision. A lost update would drop someone else's."""
    overview = member.send("/configurations/1/", url=url)
    tally.done(overview)
    editing = member.send(f"/configurations/1/revisions/{overview.field('_after')}/edit/", url=url)
    tally.done(editing)
    draft = json.loads(editing.field("_draft")) | {"edits": {"reserve": {key: "1"}}}
    form = {"_draft": json.dumps(draft), "memo-name": "Shared", "_as": "revision", "_key": key}
    if tally.done(member.send(CONFIRM, form, url)):
        tally.keys.append(key)


def _save_and_submit(member: Member, url: str, name: str, tally: Tally) -> None:
    saved = member.save(name, url=url)
    if tally.done(saved):
        tally.names.append(name)
        submitted = member.send(
            f"/review/submit/{saved.location.split('/')[2]}/", {"revision": 1}, url
        )
        if tally.done(submitted):
            tally.reviews.append(submitted.location)


def _decide(reviewer: Member, url: str, verdict: str, tally: Tally) -> None:
    # Always the newest, so that reviewers collide.
    for review in tally.reviews[-1:]:
        if tally.done(reviewer.send(review, {"do": verdict, "text": "because"}, url)):
            tally.decided.append(review)


def run(rig: Rig) -> None:
    with ExitStack() as stack:
        servers = [
            stack.enter_context(rig.server(name)) for name in ("ab" if rig.postgres else "a")
        ]
        admin, tally = first_admin(servers[0]), Tally()
        members = [admin.invite(f"member{n}") for n in range(5)]
        reviewers = [admin.invite(f"reviewer{n}", reviewer="on") for n in range(3)]
        admin.save("Shared")
        for holder in re.findall(
            r'value="(person-\d+)">member', admin.send("/configurations/1/").text
        ):
            admin.send("/configurations/1/share/", {"holder": holder, "level": 2})
        deadline = time.monotonic() + SECONDS

        def client(number: int) -> None:
            chance, count = random.Random(number), 0
            while time.monotonic() < deadline:
                url, name, count = chance.choice(servers).url, f"c{number}n{count}", count + 1
                if number % 3 == 0:
                    _decide(
                        chance.choice(reviewers),
                        url,
                        chance.choice(["approve", "request-changes"]),
                        tally,
                    )
                    time.sleep(0.05)
                else:
                    (_edit_shared if number % 3 == 1 else _save_and_submit)(
                        chance.choice(members), url, name, tally
                    )

        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(client, range(CLIENTS)))
        log = "".join(server.log.read_text() for server in servers)
    slowest = max(map(int, re.findall(r" (\d+) ms$", log, re.MULTILINE)))
    report("the slowest request", f"{slowest / 1000:.1f} s")
    for error in set(re.findall(r" ERROR (.*)", log)):
        print(f"  {error}")
    _judge(rig, tally)


def _judge(rig: Rig, tally: Tally) -> None:
    shared = rig.query(
        "SELECT stored FROM library_revision WHERE configuration_id = 1 ORDER BY number"
    )
    keys = {
        key for key in json.loads(shared[-1][0])["documents"]["reserve"] if re.match(r"c\d", key)
    }
    names = {name for (name,) in rig.query("SELECT name FROM library_configuration")}
    lost = len(keys ^ set(tally.keys)) + len(set(tally.names) - names)
    steps = rig.query(
        "SELECT submission_id FROM review_comment WHERE step NOT IN ('', 'submitted')"
    )
    doubled = len(steps) - len(set(steps)) + len(tally.decided) - len(set(tally.decided))
    statuses = Counter(tally.statuses)
    failed = sum(count for status, count in statuses.items() if status >= 500)
    report("requests, and those refused as a conflict", f"{statuses.total()}, {statuses[409]}")
    done = [len(each) for each in (tally.names, tally.keys, tally.decided)]
    report(
        "saves, shared edits, decisions",
        ", ".join(map(str, done)),
        min(done) > 0 and statuses[409] > 0,
    )
    for name, count in (("5xx", failed), ("lost updates", lost), ("double decisions", doubled)):
        report(name, str(count), count == 0)
