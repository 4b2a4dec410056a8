"""The buttons of the panel "Running task"."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from wizard.accounts.viewer import SignedInRequest
from wizard.library.access import configuration_for
from wizard.library.drift import actions
from wizard.library.drift.forms import TaskLinkForm
from wizard.library.drift.running_tasks import RunningTask
from wizard.library.models import Level
from wizard.library.views.frame import flash_result, frame


@login_required
def link_task(request: SignedInRequest, pk: int) -> HttpResponse:
    """The form is on the Overview. This page shows it again if it has an error."""
    configuration, level = configuration_for(request.user, pk, Level.EDIT)
    if request.method != "POST":
        return redirect(configuration)
    form = TaskLinkForm(request.POST)
    if not form.is_valid():
        context = frame(configuration, level, "") | {"task_link_form": form}
        return render(request, "library/drift/link.html", context)
    task = RunningTask(**form.cleaned_data)
    success = gettext("Linked to the task %(job_id)s in %(region)s.") % task._asdict()
    with flash_result(request, success):
        actions.link_task(actor=request.user, configuration=configuration, task=task)
    return redirect(configuration)


@require_POST
@login_required(redirect_field_name=None)
def unlink_task(request: SignedInRequest, pk: int) -> HttpResponse:
    configuration, _ = configuration_for(request.user, pk, Level.EDIT)
    with flash_result(request, gettext("The link is removed. The running task was not touched.")):
        actions.unlink_task(actor=request.user, configuration=configuration)
    return redirect(configuration)
