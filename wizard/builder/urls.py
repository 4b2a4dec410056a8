from django.urls import path, register_converter

from wizard.builder import bring, views
from wizard.vendors import vendor_ids


class ProductConverter:
    """Matches only the catalog's products, so that other apps can have their own first segments."""

    regex = "|".join(vendor_ids())

    def to_python(self, value: str) -> str:
        return value

    def to_url(self, value: str) -> str:
        return value


register_converter(ProductConverter, "product")

urlpatterns = [
    path("", bring.start, name="start"),
    path("diff/", bring.compare, name="compare"),
    path("<product:product>/", views.choose_route, name="route"),
    path("<product:product>/<slug:fmt>/", views.edit, name="edit"),
    path("<product:product>/<slug:fmt>/check/", views.check, name="check"),
    path("<product:product>/<slug:fmt>/link/", views.link, name="link"),
    path("<product:product>/<slug:fmt>/explain/", views.explain, name="explain"),
    path("<product:product>/<slug:fmt>/export/", views.export_page, name="export"),
]
