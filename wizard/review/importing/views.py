"""The Import page, and its result."""

import hashlib
from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from wizard.accounts.viewer import SignedInRequest
from wizard.core.limits import MAX_IMPORT_SECONDS, MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES, size_in_words
from wizard.library.form_keys import key_of, new_key
from wizard.library.importing.forms import ImportForm
from wizard.library.importing.lines import Line, Outcome
from wizard.library.importing.models import Import
from wizard.library.importing.saving import Options
from wizard.library.listing import suggestions_for
from wizard.library.models import Level
from wizard.review.importing.actions import run_import
from wizard.rulebook.current import rules_in_force

# An import that has not ended by then was cut off, as by a restart of the server.
LONGEST_IMPORT = timedelta(seconds=2 * MAX_IMPORT_SECONDS)
REFRESH_SECONDS = 2


@login_required
def import_files(request: SignedInRequest) -> HttpResponse:
    rule_tags = rules_in_force().known_tags
    if request.method == "POST":
        form = ImportForm(request.POST, request.FILES, rule_tags=rule_tags)
    else:
        form = ImportForm(rule_tags=rule_tags)
    if form.is_valid():
        return redirect(_run(request, form))
    form.offer(suggestions_for(request.user).tags)
    context = {
        "form": form,
        "key": new_key(),
        "max_files": MAX_UPLOAD_FILES,
        "max_size": size_in_words(MAX_UPLOAD_BYTES),
    }
    return render(request, "library/importing/import.html", context)


def _run(request: SignedInRequest, form: ImportForm) -> Import:
    chosen = form.cleaned_data
    uploads = sorted(chosen["uploads"], key=lambda upload: upload.name)
    options = Options(
        tags=form.chosen_tags,
        tags_confirmed=form.is_confirmed,
        team=chosen["team"],
        level=chosen["level"] or Level.VIEW,
        if_different=chosen["if_different"],
    )
    content = [repr(options), str(chosen["submit"])]
    for upload in uploads:
        content += [upload.name, hashlib.sha256(upload.read()).hexdigest()]
        upload.seek(0)
    return run_import(
        actor=request.user,
        uploads=uploads,
        options=options,
        submit=chosen["submit"],
        key=key_of(request, *content),
    )


@login_required
def result(request: SignedInRequest, pk: int) -> HttpResponse:
    record = get_object_or_404(Import, pk=pk, person=request.user)
    lines = [Line.from_data(data) for data in record.lines]
    by_outcome = {
        outcome: [line for line in lines if line.outcome == outcome] for outcome in Outcome
    }
    is_recent = timezone.now() - record.started_at < LONGEST_IMPORT
    is_running = record.ended_at is None and not lines and is_recent
    context = {
        "record": record,
        "is_running": is_running,
        "groups": [(outcome, found) for outcome, found in by_outcome.items() if found],
        "submitted_count": len([line for line in lines if line.is_submitted]),
        "unsubmitted_count": len([line for line in lines if line.cannot_be_submitted]),
    }
    response = render(request, "library/importing/result.html", context)
    if is_running:  # a second click has overtaken the first
        response["Refresh"] = str(REFRESH_SECONDS)
    return response
