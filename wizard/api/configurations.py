"""Saved configurations, for scripts and pipelines."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Status

from wizard.accounts.models import User
from wizard.accounts.refusal import RefusedError
from wizard.api import saved_shapes as shapes
from wizard.api.shapes import Fault
from wizard.api.tokens import TokenAuth
from wizard.builder.exporting import attachment
from wizard.builder.workspace import Workspace
from wizard.core.catalog.model import Format, Json
from wizard.core.jsontext import as_text
from wizard.core.quoting import listed, shown
from wizard.library import actions
from wizard.library.access import Reader, configuration_for, revision_of
from wizard.library.content import content_of
from wizard.library.forms import SaveForm, SearchForm
from wizard.library.listing import page_of
from wizard.library.models import Configuration, Level, Revision
from wizard.library.texts import sendables
from wizard.library.views.export import file_name
from wizard.operations.opening import OpenError, open_document
from wizard.operations.usage import UsageError, check_route, format_named, route_for
from wizard.review import actions as reviewing
from wizard.review.forms import MessageForm
from wizard.site.addresses import absolute

router = Router(tags=["Configurations"], auth=TokenAuth())
FAULTS = dict.fromkeys((400, 401, 403, 404, 409, 413, 422), Fault)


def _reader(request: HttpRequest) -> Reader:
    reader: Reader = request.auth  # type: ignore[attr-defined]
    return reader


def _person(request: HttpRequest) -> User:
    reader = _reader(request)
    if not isinstance(reader, User):
        raise PermissionDenied("A team's token only reads.")
    return reader


def _cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise UsageError(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data


def _summary(configuration: Configuration) -> dict[str, Json]:
    own = ("id", "name", "description", "headline", "state", "archived")
    return {name: getattr(configuration, name) for name in own} | {
        "owner": configuration.owner.username,
        "latest_revision": configuration.latest.number,
        "approved_revision": configuration.approval and configuration.approval.revision.number,
    }


def _whole(configuration: Configuration, revision: Revision) -> dict[str, Json]:
    content, approval = revision.content, revision.live_approval
    results = content.all_results
    return _summary(configuration) | {
        "revision": revision.number,
        "author": revision.author.username,
        "note": revision.note,
        "approved": approval is not None,
        "sha256": approval and approval.sha256,
        "route": content.facts,
        **{
            name: getattr(content, name) for name in ("intent", "documents", "baselines", "details")
        },
        "findings": {r.format.id: [finding.as_json() for finding in r.findings] for r in results},
    }


@router.get("", response={200: shapes.Page, **FAULTS}, url_name="configurations")
def list_configurations(request: HttpRequest, filters: Query[shapes.Filters]) -> Any:
    """What the token can see, newest first. Pass `next` as `before` for the next page."""
    form = SearchForm(filters.dict())
    _cleaned(form)
    rows, older = page_of(_reader(request), form.search())
    return {"items": [_summary(row) for row in rows], "next": older}


def _document(fmt: Format, given: Json) -> Json:
    try:
        return open_document(as_text(given), fmt).document
    except OpenError as error:
        raise UsageError(f"{fmt.id}: {error}") from None


@router.post("", response={201: shapes.ConfigurationOut, **FAULTS}, url_name="configurations")
def create_configuration(request: HttpRequest, asked: shapes.NewConfiguration) -> Any:
    """Save a configuration, errors and all. Its secrets are replaced by `$secret` references."""
    actor = _person(request)
    first = format_named(next(iter(asked.documents)))
    product, route = first.product, route_for(first, asked.facts)
    check_route(route, asked.facts, whole=False)
    if asked.intent == "change" and not product.changes:
        raise UsageError(f"{product.title} takes no change, only whole documents.")
    strangers = {*asked.documents, *asked.baselines} - product.formats.keys()
    if strangers := strangers | (asked.details.keys() - product.details.parameters.keys()):
        raise UsageError(f"{product.title} has no {listed(map(shown, sorted(strangers)))}.")
    opened, baselines = (
        {name: _document(product.formats[name], given) for name, given in documents.items()}
        for documents in (asked.documents, asked.baselines)
    )
    baselines = {name: type(document)() for name, document in opened.items()} | baselines
    workspace = Workspace(
        route, asked.intent, {product.details.id: asked.details}, opened, baselines
    )
    content = content_of(workspace, first)
    if idle := [
        key for key, value in asked.details.items() if value and key not in content.details
    ]:
        raise UsageError(f"This route has no use for the detail {listed(idle, 'and')}.")
    saving = actions.NewRevision(content, **_cleaned(SaveForm(asked.dict())))
    revision = actions.create(actor=actor, saving=saving)
    return Status(201, _whole(revision.configuration, revision))


@router.get(
    "/{int:pk}", response={200: shapes.ConfigurationOut, **FAULTS}, url_name="configuration"
)
def read_configuration(request: HttpRequest, pk: int, revision: int | None = None) -> Any:
    """The latest revision, or the one asked for, checked against today's catalog."""
    configuration, _ = configuration_for(_reader(request), pk)
    return _whole(configuration, revision_of(configuration, revision))


@router.post("/{int:pk}/submit", response={201: shapes.Submitted, **FAULTS}, url_name="submit")
def submit_configuration(request: HttpRequest, pk: int, asked: shapes.Submit) -> Any:
    """Submit the latest revision for review. 409 if it has an error or is not the latest."""
    configuration, _ = configuration_for(_reader(request), pk, Level.EDIT)
    text = _cleaned(MessageForm({"text": asked.message}))["text"]
    step = reviewing.submit(
        actor=_person(request), configuration=configuration, number=asked.revision, text=text
    )
    return Status(
        201,
        {"id": step.submission.pk, "page": absolute(request, step.submission.get_absolute_url())},
    )


@router.get(
    "/{int:pk}/export",
    response={200: None, **FAULTS},
    url_name="export",
    openapi_extra=shapes.AS_TEXT,
)
def export_configuration(
    request: HttpRequest, pk: int, asked: Query[shapes.Exporting]
) -> HttpResponse:
    """The text of the approved revision, or of a pinned one. 409 when it is not approved.

    Where a secret is needed, `json` and `string` hold `$secret` references, which
    `build --from` fills from the environment.
    """
    configuration, _ = configuration_for(_reader(request), pk)
    current = configuration.approval.revision.number if configuration.approval else None
    number = current if asked.revision is None else asked.revision
    if number is None:
        raise RefusedError("No revision of this configuration is approved.")
    revision = revision_of(configuration, number)
    approval = revision.live_approval
    if approval is None and not asked.unapproved:
        raise RefusedError(
            f"Revision {number} is not approved. Add unapproved=true to get it anyway."
        )
    held = sendables(revision)
    sendable = next(
        (s for s in held if asked.format in (None, s.format) and s.undo == asked.undo), None
    )
    if sendable is None:
        names = listed((f"{'the undoing of ' * each.undo}{each.format}" for each in held), "and")
        raise UsageError(f"Revision {number} holds {names}.")
    text = next((each for each in sendable.texts if each.id == asked.export), None)
    if text is None:
        raise UsageError(f"`as` takes {listed(each.id for each in sendable.texts)}.")
    if text.refusal:
        raise RefusedError(text.refusal)
    response = attachment(text.text, file_name(revision, sendable, text))
    response["Wizard-Revision"] = str(number)
    response["Wizard-Approval"] = f"sha256={approval.sha256}" if approval else "none"
    return response


@router.get("/{int:pk}/approval", response={200: dict[str, Any], **FAULTS}, url_name="approval")
def read_approval(request: HttpRequest, pk: int, revision: int | None = None) -> HttpResponse:
    """Everything that an approval froze. The SHA-256 of this body is the approval's."""
    configuration, _ = configuration_for(_reader(request), pk)
    approval = (
        configuration.approval
        if revision is None
        else revision_of(configuration, revision).live_approval
    )
    if approval is None:
        raise RefusedError("There is no such approval.")
    return HttpResponse(approval.frozen, "application/json")
