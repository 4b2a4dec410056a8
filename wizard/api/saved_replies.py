"""Configurations and revisions as the API gives them."""

from wizard.api.drift_replies import running_reply
from wizard.api.held_to_rules import findings_on_tags
from wizard.core.catalog.model import Json
from wizard.core.documents.summary import list_summaries
from wizard.core.jsontext import as_text
from wizard.core.secrets import reference_name
from wizard.core.task import Task
from wizard.library.approvals import granted_waivers, held_with_waivers
from wizard.library.models import Configuration, Level, Revision
from wizard.review.models import Status
from wizard.review.waivers import asked_waivers
from wizard.rulebook.current import rules_in_force
from wizard.rules.model import TeamRules
from wizard.rules.review_waivers import Waiver


def summary_reply(configuration: Configuration) -> dict[str, Json]:
    approval = configuration.approval
    return {
        "id": configuration.pk,
        "name": configuration.name,
        "description": configuration.description,
        "headline": str(configuration.headline),
        "owner": configuration.owner.username,
        "state": configuration.state,
        "archived": configuration.archived,
        "latest_revision": configuration.latest.number,
        "approved_revision": approval.revision.number if approval else None,
        **_listed(configuration.latest),
        **running_reply(configuration),
    }


def _listed(revision: Revision) -> dict[str, Json]:
    listed = revision.listed
    return {
        "tags": listed.tags,
        "intent": listed.intent if listed.intent in ("create", "change") else None,
        "region": listed.region or None,
        "job_id": listed.job_id or None,
        "job_ids": listed.job_ids,
    }


def revision_reply(
    configuration: Configuration, revision: Revision, level: Level
) -> dict[str, Json]:
    task = revision.task
    approval = revision.live_approval
    rules = rules_in_force()
    documents, details = _documents_and_details(task)
    summaries = list_summaries(revision.evaluation)
    return summary_reply(configuration) | {
        **_listed(revision),
        "may_edit": level >= Level.EDIT and not configuration.archived,
        "revision": revision.number,
        "revision_name": revision.name,
        "revision_description": revision.description,
        "author": revision.author.username,
        "note": revision.note,
        "approved": approval is not None,
        "sha256": approval.sha256 if approval else None,
        "route": task.route.values,
        "documents": documents,
        "baselines": task.baselines,
        "details": details,
        "identity": task.identity,
        "summary": [str(line) for each in summaries for line in each.lines],
        "has_source_list": bool(task.source_list),
        "findings": _findings(revision, rules),
        "rules_version": rules.version,
        "approval_rules_version": approval.rules_version if approval else None,
        "waivers": _waivers_of(revision),
    }


def _findings(revision: Revision, rules: TeamRules) -> dict[str, list[Json]]:
    """Return today's findings by document. A rule can be about one that the task lacks."""
    evaluation = held_with_waivers(revision, rules)
    product = revision.task.product
    findings: dict[str, list[Json]] = {product.details.id: []}
    for name, result in evaluation.results.items():
        findings[name] = [finding.as_json() for finding in result.findings]
    for finding in evaluation.findings:
        if finding.rule and finding.document not in evaluation.results:
            findings.setdefault(finding.document, []).append(finding.as_json())
    for finding in findings_on_tags(revision.task.tags, rules):
        findings.setdefault(finding.document, []).append(finding.as_json())
    return findings


def _waivers_of(revision: Revision) -> list[Json]:
    if revision.live_approval:
        return waivers_reply(granted_waivers(revision.live_approval), granted=True)
    waiting = revision.submissions.filter(status=Status.WAITING).first()
    return waivers_reply(asked_waivers(waiting), granted=False) if waiting else []


def waivers_reply(waivers: list[Waiver], *, granted: bool) -> list[Json]:
    return [
        {"rule": each.rule, "reason": each.reason, "asked_by": each.asked_by, "granted": granted}
        for each in waivers
    ]


def _documents_and_details(task: Task) -> tuple[dict[str, Json], dict[str, Json]]:
    """Return each value in one place, so that a caller can edit it there and send it back.

    The details hold all that is given by name: also the identity and, as text, the objects.
    """
    documents = dict(task.documents)
    details = {**task.details, **task.identity}
    for fmt in task.formats:
        if fmt.whole and fmt.id in documents and len(documents) > 1:
            document = documents.pop(fmt.id)
            details[fmt.id] = document if reference_name(document) else as_text(document)
    return documents, details
