"""Reads runs from the database, without the long texts that are not needed."""

from django.db.models import Exists, F, OuterRef, QuerySet, Sum, prefetch_related_objects

from wizard.core.run_records import MAY_HAVE_CHANGED
from wizard.library.access import Reader, grants_of
from wizard.library.models import Configuration
from wizard.library.runs.limits import BYTES_IN_A_REPLY, RUNS_IN_A_REPLY
from wizard.library.runs.models import Run, RunStep

STEP_OVERHEAD = 1000  # bytes: at most what a step takes in a reply, beside its changes
UNCONFIRMED_STEPS_IN_A_REPLY = 100


def runs_of(configuration: Configuration) -> QuerySet[Run]:
    """Return the runs, newest first."""
    runs = configuration.runs.select_related("author", "approval__revision")
    return runs.defer("approval__frozen", "approval__revision__stored").order_by("-pk")


def page_of_runs(
    configuration: Configuration, *, number: int | None, before: int | None
) -> tuple[list[Run], int | None]:
    """Return some runs with their steps, and the `before` of the next page if there is one."""
    runs = runs_of(configuration)
    if number is not None:
        runs = runs.filter(approval__revision__number=number)
    if before is not None:
        runs = runs.filter(pk__lt=before)
    sized = runs.annotate(size=Sum(F("steps__size") + STEP_OVERHEAD, default=0))
    found = list(sized[: RUNS_IN_A_REPLY + 1])
    page: list[Run] = []
    size = 0
    for run in found[:RUNS_IN_A_REPLY]:
        size += run.size
        if page and size > BYTES_IN_A_REPLY:
            break
        page.append(run)
    prefetch_related_objects(page, "steps")
    return page, page[-1].pk if len(found) > len(page) else None


def unconfirmed_steps(reader: Reader, region: str, job_id: str) -> QuerySet[RunStep]:
    """Return the latest steps that sent a task values which no call gives back, newest first.

    The record is then all that is known of those values, so every configuration counts that the
    reader can see.
    """
    visible = grants_of(reader).filter(configuration=OuterRef("run__configuration"))
    steps = RunStep.objects.filter(
        Exists(visible),
        region__iexact=region,
        job_id=job_id,
        can_be_read_back=False,
        outcome__in=MAY_HAVE_CHANGED,
        size__lte=BYTES_IN_A_REPLY // UNCONFIRMED_STEPS_IN_A_REPLY,
    )
    steps = steps.annotate(revision_number=F("run__approval__revision__number"))
    return steps.select_related("run").order_by("-at", "-pk")[:UNCONFIRMED_STEPS_IN_A_REPLY]
