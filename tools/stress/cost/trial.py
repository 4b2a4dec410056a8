"""The trial: how costs grow, and then what each request costs a real server."""

import os
import signal
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import django

from tools.bench.common import report
from tools.server import Served
from tools.stress.cost import code_requests, objects_tab
from tools.stress.cost.growth import MAX_GROWTH
from tools.stress.cost.patterns import every_pattern
from tools.stress.cost.requests import CSRF_TOKEN, LIVE_CHECK, Request, every_request
from tools.stress.cost.values import every_type
from tools.stress.installation import Installation
from wizard.core.limits import MAX_FILE_BYTES

MAX_SECONDS = 1
MAX_MEGABYTES = 100
GIVE_UP_SECONDS = 30
ATTEMPTS = 3
# A worker that holds on to this much is replaced, or the next request would seem to need less.
KEPT_MEGABYTES = 15
# Compare opens two files, so it can only miss with one whose check takes this much of a target.
SHARE_FOR_PAGES = 0.4


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    status: int  # 0 if the server closed the connection, or did not answer in time

    @property
    def share(self) -> float:
        """How much of the nearer target this is."""
        return max(self.seconds / MAX_SECONDS, self.megabytes / MAX_MEGABYTES)

    @property
    def is_acceptable(self) -> bool:
        return self.share <= 1 and self.status < 500

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s {self.megabytes:3.0f} MB"


Costs = Iterator[tuple[str, Cost]]  # each with the name of its request


class Worker:
    """The server's one worker process, as Linux accounts for it."""

    def __init__(self, server: Served, warm_up: Sequence[Request] = ()) -> None:
        self.server = server
        self.warm_up = warm_up
        self._warm_up()

    def _warm_up(self) -> None:
        """Have it load what it loads only once."""
        self._send(Request("", "/", b"document=%7B%22a%22%3A1%7D"))
        self._send(Request("", LIVE_CHECK.replace("check", "export"), b""))
        for request in self.warm_up:
            self._send(request)
        master = self.server.process.pid
        self.pid = int(Path(f"/proc/{master}/task/{master}/children").read_text().split()[-1])
        self.idle_megabytes = self._megabytes("VmRSS")

    def costs_of(self, requests: Iterable[Request]) -> Costs:
        for request in requests:
            yield request.name, self.cost_of(request)

    def cost_of(self, request: Request) -> Cost:
        """A busy machine only adds CPU time, so a near miss is tried again."""
        cost = self._measure(request)
        for _ in range(ATTEMPTS - 1):
            if MAX_SECONDS < cost.seconds < 1.5 * MAX_SECONDS:
                cost = min(cost, self._measure(request))
        return cost

    def _measure(self, request: Request) -> Cost:
        Path(f"/proc/{self.pid}/clear_refs").write_text("5")  # which resets the peak
        megabytes_before = self._megabytes("VmRSS")
        seconds_before = self._cpu_seconds()
        status = self._send(request)
        seconds = self._cpu_seconds() - seconds_before
        cost = Cost(seconds, self._megabytes("VmHWM") - megabytes_before, status)
        if seconds > 5 or self._megabytes("VmRSS") > self.idle_megabytes + KEPT_MEGABYTES:
            self._replace()
        return cost

    def _replace(self) -> None:
        os.kill(self.pid, signal.SIGKILL)
        while Path(f"/proc/{self.pid}").exists():
            time.sleep(0.01)
        self._warm_up()

    def _send(self, request: Request) -> int:
        headers = {
            "Content-Type": request.content_type,
            "Cookie": f"csrftoken={CSRF_TOKEN}",
            "X-CSRFToken": CSRF_TOKEN,
        }
        body = iter([request.body]) if request.is_chunked else request.body
        host = urlsplit(self.server.url).netloc
        with closing(HTTPConnection(host, timeout=GIVE_UP_SECONDS)) as connection:
            with suppress(OSError):  # a refusal does not wait for the rest of the body
                connection.request("POST", request.path, body, headers)
            try:
                reply = connection.getresponse()
                reply.read()
            except OSError:
                return 0
            return reply.status

    def _cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        user_ticks = int(fields[11])
        system_ticks = int(fields[12])
        return (user_ticks + system_ticks) / os.sysconf("SC_CLK_TCK")

    def _megabytes(self, name: str) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        kibibytes = int(status.partition(f"{name}:")[2].split()[0])
        return kibibytes * 1024 / 1e6


def measure_growth() -> None:
    for kind, subjects in (("patterns", every_pattern()), ("types of value", every_type())):
        factors = []
        for subject in subjects:
            growth = subject.growth()
            factors.append(growth.factor)
            if not growth.is_linear:
                report(f"{subject.place}: {growth.hostile}", f"{growth.factor:.0f}×", met=False)
        name = f"{len(subjects)} {kind}, at ten times the size (at most {MAX_GROWTH}×)"
        report(name, f"{max(factors):.1f}×", met=max(factors) <= MAX_GROWTH)


def measure_requests(server: Served) -> None:
    worker = Worker(server)
    groups = chain(every_request(), [("the Objects tab", objects_tab.requests())])
    report_costs((group, worker.costs_of(requests)) for group, requests in groups)


def measure_code(server: Served) -> None:
    small = [code_requests.checked("", text) for text in code_requests.SMALL_FILES]
    worker = Worker(server, warm_up=small)
    groups = {
        group: _costs_of_files(worker, files)
        for group, files in code_requests.FILES_BY_GROUP.items()
    }
    groups["code: values for stand-ins"] = worker.costs_of(code_requests.with_given_values())
    report_costs(groups.items())


def _costs_of_files(worker: Worker, files: Mapping[str, Callable[[], str]]) -> Costs:
    for name, make in files.items():
        text = make()
        request = code_requests.checked(name, text)
        cost = worker.cost_of(request)
        yield request.name, cost
        # A page repeats the text, and each quote then takes six characters.
        is_mostly_quotes = text.count("'") + text.count('"') > MAX_FILE_BYTES / 2
        if cost.share > SHARE_FOR_PAGES or is_mostly_quotes:
            yield from worker.costs_of(code_requests.on_pages(name, text))


def report_costs(groups: Iterable[tuple[str, Costs]]) -> None:
    count = 0
    for group, named_costs in groups:
        costs = []
        for name, cost in named_costs:
            costs.append(cost)
            if not cost.is_acceptable:
                report(f"{group}: {name} ({cost.status})", str(cost), met=False)
        count += len(costs)
        worst = Cost(max(each.seconds for each in costs), max(each.megabytes for each in costs), 0)
        report(f"{group} ({len(costs)} requests)", str(worst))
    report(f"Requests (each at most {MAX_SECONDS} s and {MAX_MEGABYTES} MB)", str(count))


def run(installation: Installation) -> None:
    if _is_set_up(installation):
        measure_growth()
        with installation.server(WIZARD_WORKERS="1") as server:
            measure_requests(server)


def run_with_code(installation: Installation) -> None:
    if _is_set_up(installation):
        with installation.server(WIZARD_WORKERS="1") as server:
            measure_code(server)


def _is_set_up(installation: Installation) -> bool:
    if installation.postgres:
        report("Skipped: the database makes no difference", "")
        return False
    # The patterns of the Django apps can only be found once their modules can be imported.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    os.environ["WIZARD_DATA_DIR"] = str(installation.folder / "own-data")
    django.setup()
    return True
