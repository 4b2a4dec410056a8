"""The product's pages, and the empty view that the live check is measured against."""

from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
def empty(request: HttpRequest, product: str, fmt: str) -> HttpResponse:
    return HttpResponse("")


urlpatterns = [
    # It ends in /check/ so that, like the live check, it writes no log line.
    path("<str:product>/<str:fmt>/empty/check/", empty),
    path("", include("config.urls")),
]
