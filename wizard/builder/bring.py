"""The pages that take documents: opening one, and comparing two."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from wizard.builder import views
from wizard.builder.wizard_request import WizardRequest
from wizard.builder.workspace import Workspace
from wizard.core.catalog.model import Format
from wizard.core.documents.difference import UNCOMPARED, differences
from wizard.core.documents.propose import proposed
from wizard.core.documents.reasons import say_fact
from wizard.core.jsontext import MAX_BYTES, JsonError
from wizard.core.messages import AllOf
from wizard.core.readers.unquote import decoded
from wizard.core.route import make_route
from wizard.core.values import value_type_of
from wizard.operations.opening import Opened, OpenError, open_document

View = Callable[[HttpRequest], HttpResponse]


@dataclass
class Box:
    """A text box with its file chooser. A file wins, and lands in the box if it cannot be read."""

    name: str
    label: str
    text: str = ""
    error: str = ""
    line: int = 0

    def read(self, request: HttpRequest, fmt: Format | None = None) -> Opened | None:
        self.text = request.POST.get(self.name, "")
        upload = request.FILES.get(f"{self.name}-file")
        # A browser sends a box's line ends as CRLF, whatever was pasted.
        data: bytes | str = self.text.replace("\r\n", "\n")
        if isinstance(upload, UploadedFile):
            data = upload.read(MAX_BYTES + 1)
            with suppress(JsonError):
                self.text = decoded(data)
        try:
            return open_document(data, fmt)
        except OpenError as error:
            self.error, self.line = str(error), error.line
            return None


def takes_documents(count: int) -> Callable[[View], View]:
    """Refuse by the announced length, before any of the body is read."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        def limited(request: HttpRequest) -> HttpResponse:
            length = request.META.get("CONTENT_LENGTH") or "0"
            # Room for a box that still holds an earlier text beside its file.
            if not length.isdecimal() or int(length) > count * (2 * MAX_BYTES + 4096):
                raise RequestDataTooBig
            return view(request)

        return limited

    return decorate


@takes_documents(1)
def start(request: HttpRequest) -> HttpResponse:
    box = Box("document", "Your document")
    opened = box.read(request) if request.method == "POST" else None
    if opened is None:
        return render(request, "builder/start.html", {"offers": views.offers(), "box": box})
    fmt = opened.format
    workspace = Workspace(
        make_route(fmt.product, opened.facts), None, opened={fmt.id: opened.document}
    )
    _take_details(workspace, opened)
    if opened.running is not None:
        workspace.running[fmt.id] = opened.running
    visit = WizardRequest(workspace, fmt, [finding.message for finding in opened.findings])
    if workspace.route.complete:
        return views.edit_page(request, visit)
    known, workspace.route = workspace.route, proposed(fmt, opened.document, workspace.route)
    guessed = [name for name in workspace.route.given if name not in known.given]
    facts = [fmt.product.facts[name] for name in guessed]
    labels = AllOf(say_fact(workspace.route, fact) for fact in facts)
    proposal = f"Its keys suggest that {labels}. Check that, and choose the rest."
    visit.notices.append(f"{fmt.title} opened. {proposal if guessed else 'Which route is it for?'}")
    return views.route_page(request, visit, insist=False)


def _take_details(workspace: Workspace, opened: Opened) -> None:
    form = opened.format.product.details
    own = opened.details_for("create")
    typed = {
        key: value_type_of(form.parameters[key]).display(form.parameters[key], own[key])
        for key in own
    }
    workspace.edits[form.id] = typed
    if identity := {key: value for key, value in opened.details.items() if key not in own}:
        workspace.opened[form.id] = identity


@takes_documents(2)
def compare(request: HttpRequest) -> HttpResponse:
    boxes = Box("before", "Before"), Box("after", "After")
    context: dict[str, Any] = {"boxes": boxes}
    if request.method == "POST":
        before = boxes[0].read(request)
        after = boxes[1].read(request, before.format if before else None)
        if before and after:
            found = differences(before.format, before.document, after.document)
            context |= {"compared": True, "differences": found}
            if (before.facts, before.details) != (after.facts, after.details):
                context["caveat"] = UNCOMPARED
    return render(request, "builder/compare.html", context)
