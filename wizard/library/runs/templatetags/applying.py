"""Lets a configuration's pages and the review page say whether a change has been applied."""

import shlex
from typing import Any

from django import template

from wizard.library.models import Configuration, Revision
from wizard.library.runs.models import Run
from wizard.library.runs.standing import standing_of, standing_on_page_of
from wizard.library.runs.wording import PROGRESS, ending_in_words
from wizard.site.addresses import absolute

register = template.Library()


@register.inclusion_tag("library/runs/applying.html", takes_context=True)
def applying_panel(
    context: template.RequestContext, configuration: Configuration, revision: Revision
) -> dict[str, Any]:
    """Draw how far the approved change has come, with the commands that run it and undo it."""
    standing = standing_on_page_of(configuration, revision)
    if standing is None:
        return {}
    server = absolute(context.request, "/").removesuffix("/")
    return {
        "standing": standing,
        "words": PROGRESS[standing.progress],
        "tasks": [(task, PROGRESS[task.progress]) for task in standing.tasks],
        "last_ending": ending_in_words(standing.last_run) if standing.last_run else None,
        "setting": f"export WIZARD_URL={shlex.quote(server)}",
        "tab": context["tab"],
        **_commands(standing.revision),
    }


@register.inclusion_tag("library/runs/kept_change.html")
def kept_change_notice(revision: Revision) -> dict[str, Any]:
    """Say that a revocation does not reverse a change that has been applied."""
    if not Run.objects.filter(approval__revision=revision).exists():
        return {}
    standing = standing_of(revision.configuration, revision)
    return {"standing": standing, **_commands(revision)}


def _commands(revision: Revision) -> dict[str, str]:
    command = f"replication-wizard apply --configuration {revision.configuration_id}"
    named = f"{command} --revision {revision.number}"
    return {
        "plan_command": command,
        "apply_command": f"{named} --yes",
        "undo_plan_command": f"{named} --undo",
        "undo_command": f"{named} --undo --yes",
    }
