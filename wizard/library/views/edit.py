"""Opens a revision in the wizard."""

from dataclasses import replace

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse

from wizard.accounts.viewer import SignedInRequest
from wizard.builder.linked_fixes import opened_with_fix
from wizard.builder.team_rules import rules_for
from wizard.builder.views.pages import edit_page
from wizard.library.access import configuration_for, revision_of
from wizard.library.drift.changing import with_linked_identity
from wizard.library.rebase import working_copy_of


@login_required
def edit(request: SignedInRequest, pk: int, number: int) -> HttpResponse:
    configuration, _ = configuration_for(request.user, pk)
    revision = revision_of(configuration, number)
    copy = working_copy_of(revision)
    if "change" in request.GET:
        # With no other baseline, the revision's own documents are what the change starts from.
        copy.task = replace(copy.task, intent="change", baselines={})
        copy.task = with_linked_identity(copy.task, configuration, revision)
    return edit_page(request, opened_with_fix(copy, request.GET, rules_for(request).judge()))
