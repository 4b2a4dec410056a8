"""The product's pages, and the two views that the live check is measured against."""

from crispy_forms.utils import render_crispy_form
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

from wizard.builder.forms import ParametersForm
from wizard.builder.wizard_request import read_wizard_request
from wizard.core.documents.evaluate import evaluate


@csrf_exempt
def empty(request: HttpRequest, product: str, fmt: str) -> HttpResponse:
    return HttpResponse("")


@csrf_exempt
def whole(request: HttpRequest, product: str, fmt: str) -> HttpResponse:
    visit = read_wizard_request(request, product, fmt)
    form = ParametersForm(evaluate(visit.workspace.draft(visit.format)))
    return HttpResponse(render_crispy_form(form))


urlpatterns = [
    # They end in /check/ so that, like the live check, they write no log line.
    path("<str:product>/<str:fmt>/empty/check/", empty),
    path("<str:product>/<str:fmt>/whole/check/", whole),
    path("", include("config.urls")),
]
