"""The modification history of a configuration, as a page and as CSV."""

import csv
import io
from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from wizard.accounts.viewer import SignedInRequest
from wizard.builder.exporting import attachment
from wizard.library.access import configuration_for
from wizard.library.forms import RangeForm
from wizard.library.models import Modification
from wizard.library.views.frame import frame

HEADINGS = ["Time", "Person", "Revision", "Module", "Parameter", "Old value", "New value"]


def as_cell(text: str) -> str:
    """A spreadsheet runs what starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


def _csv(rows: QuerySet[Modification]) -> str:
    text = io.StringIO("\ufeff")  # without the mark, Excel misreads UTF-8
    text.seek(1)
    writer = csv.writer(text)
    writer.writerow(HEADINGS)
    for row in rows.iterator():
        time, revision = timezone.localtime(row.at).isoformat(" ", "seconds"), row.revision
        cells = (
            revision.author.username,
            str(revision.number),
            row.module,
            row.parameter,
            row.old,
            row.new,
        )
        writer.writerow([time, *map(as_cell, cells)])
    return text.getvalue()


@login_required
def history(request: SignedInRequest, pk: int) -> HttpResponse:
    configuration, level = configuration_for(request.user, pk)
    form = RangeForm(request.GET.dict(), timezone.get_current_timezone_name())
    rows = Modification.objects.filter(configuration=configuration).order_by("-at", "pk")
    rows = rows.select_related("revision__author").defer("revision__stored")
    with timezone.override(form.zone_info):
        if not form.is_valid():
            rows = rows.none()
        if start := form.cleaned_data.get("start"):
            rows = rows.filter(at__gte=start)
        if end := form.cleaned_data.get("end"):
            rows = rows.filter(at__lt=end + timedelta(minutes=1))  # the whole of that minute
        if "csv" in request.GET and form.is_valid():
            return attachment(_csv(rows), f"history-{pk}.csv")
        context = {"form": form, "page": Paginator(rows, 100).get_page(request.GET.get("page"))}
        return render(
            request, "library/history.html", frame(configuration, level, "history") | context
        )
