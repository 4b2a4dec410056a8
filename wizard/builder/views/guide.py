"""Hands a request to the page of a vendor's guide."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.module_loading import import_string
from django.views.decorators.csrf import csrf_exempt

from wizard import vendors
from wizard.builder.guides import guide_of


@csrf_exempt
def show_topic(request: HttpRequest, product: str, topic: str) -> HttpResponse:
    """The view is imported only now, since it stands in a layer above this one."""
    guide = guide_of(vendors.product(product))
    if guide is None or topic not in guide.topics:
        raise Http404
    response: HttpResponse = import_string(guide.view)(request, topic=topic)
    return response
