"""The Route step."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.csrf import csrf_exempt

from wizard.builder.links import address
from wizard.builder.rerouting import keep_route, try_route
from wizard.builder.route_form import posted_route
from wizard.builder.views.pages import edit_page, page_that_comes_first, route_page
from wizard.builder.wizard_request import read_wizard_request
from wizard.core.route import make_route


@csrf_exempt
def choose_route(request: HttpRequest, product: str) -> HttpResponse:
    wizard = read_wizard_request(request, product)
    posted = wizard.posted
    if wizard.has_input_to_review and (page := page_that_comes_first(request, wizard)):
        return page
    route = wizard.task.route
    skipping = posted.skip_route and bool(wizard.task.documents)
    if skipping:
        # Only what was chosen or suggested is dropped.
        open_in_file = route.product.facts.keys() & wizard.copy.open_facts
        route = make_route(route.product, wizard.copy.file_facts, route.unresolved | open_in_file)
    elif posted.asked:
        route = posted_route(route, posted.asked, request.POST)
    warnings = try_route(wizard.copy, route)
    leaving = posted.next or not route.product.facts
    if not skipping and not (leaving and route.complete and not route.refused):
        wizard.notices += warnings
        return route_page(request, wizard, insist=leaving)
    wizard.notices += keep_route(wizard.copy)
    # If the draft has changed, the posted one cannot be sent on.
    if wizard.notices or any(posted.given_values.values()):
        return edit_page(request, wizard)
    # 307 sends the draft on, to an address that holds the route.
    return HttpResponseRedirect(address("edit", route, wizard.format), preserve_request=True)
