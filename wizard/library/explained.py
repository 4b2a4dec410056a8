"""A revision in plain words, with what today's catalog and today's team rules find in it."""

from dataclasses import replace
from typing import Any, NamedTuple

from wizard.builder.finding_items import MAX_LISTED, Item
from wizard.builder.highlight import highlighted
from wizard.builder.outlines import full_outlines
from wizard.core.compare.difference import ROUTE
from wizard.core.documents.draft import Evaluation
from wizard.core.documents.summary import Line, summary, unknown_key_lines
from wizard.core.jsontext import pretty
from wizard.core.messages import CatalogText, Message, Text
from wizard.core.task import Task
from wizard.core.task_evaluation import TaskEvaluation
from wizard.library.approvals import granted_waivers
from wizard.library.breaches import breaches_of
from wizard.library.models import Approval, Configuration, Revision
from wizard.library.risky_defaults import risky_defaults_of
from wizard.library.rule_report import rule_report, to_read
from wizard.library.runs.models import Run
from wizard.library.several_tasks import several_tasks_of
from wizard.library.worded_differences import changes_to_running_task
from wizard.rulebook.current import rules_in_force
from wizard.rules.model import TeamRules


class ExplainedDocument(NamedTuple):
    title: Text
    lines: list[Line]
    unknown_keys: list[Line]
    in_full: str


def explained(revision: Revision) -> dict[str, Any]:
    """Return what the panels of a revision's Overview show."""
    rules = rules_in_force()
    approval = revision.live_approval
    granted = granted_waivers(approval) if approval else []
    evaluation = revision.held_to(rules)
    findings = _own_items(evaluation)
    return {
        **task_in_words(revision, rules),
        **_approved_revision_today(revision, rules),
        "findings": findings[:MAX_LISTED],
        "more_findings": findings[MAX_LISTED:],
        "risky_defaults": risky_defaults_of(evaluation).unaccepted,
        "report": rule_report(evaluation, rules, granted=granted),
    }


def task_in_words(revision: Revision, rules: TeamRules) -> dict[str, Any]:
    """Return what the Overview and the review share. Of the rules, only `[[accept]]` counts."""
    evaluation = revision.held_to(replace(rules, rules=(), unreadable=()))
    results = [result for result in evaluation.results.values() if result.document]
    lists = revision.task.product.vendor.list_describers
    documents = [result for result in results if result.format.id not in lists]
    return {
        "changes": changes_to_running_task(revision.evaluation),
        "has_run": _has_run(revision),
        "several": several_tasks_of(revision.evaluation),
        "documents": [_explained_document(result, revision.task) for result in documents],
        "outlines": full_outlines(evaluation, with_json=True),
        "catalog_changed": revision.catalog_version != revision.task.product.vendor.rules_version,
    }


def _has_run(revision: Revision) -> bool:
    """After a run, a change's baseline may no longer be what the task has."""
    if revision.task.intent != "change":
        return False
    return Run.objects.filter(approval__revision=revision).exists()


def _approved_revision_today(shown: Revision, rules: TeamRules) -> dict[str, Any]:
    """Return the rules that the approved revision now breaks, if that is not the one shown."""
    in_use = Configuration.objects.filter(pk=shown.configuration_id).values("approval")
    approval = (
        Approval.objects.filter(pk__in=in_use).exclude(revision=shown).defer("frozen").first()
    )
    if approval is None:
        return {}
    breaches = breaches_of(approval.revision, rules, approval)
    return {"approved_revision": approval.revision, "approved_breaks": breaches.broken}


def _own_items(evaluation: TaskEvaluation) -> list[Item]:
    """Return the wizard's own findings. Those of the team rules have their own panel."""
    items = [
        Item("error", Message("Route"), why, document=ROUTE, field="", fixes=[])
        for why in evaluation.route.refused.values()
    ]
    own = [finding for finding in evaluation.findings if not finding.rule]
    return items + [to_read(evaluation, finding) for finding in own]


def _explained_document(result: Evaluation, task: Task) -> ExplainedDocument:
    title: Text = CatalogText(result.format.title)
    if result.format is task.product.details and task.call_form is not result.format:
        title = Message("Details (not sent with a change)")
    if result.format is task.product.identity:  # the drift panel has the form's own title
        title = Message("Region and IDs")
    text = pretty(result.document)
    return ExplainedDocument(
        title=title,
        lines=summary(result),
        unknown_keys=unknown_key_lines(result),
        in_full=text if result.format.whole else highlighted(text),
    )
