"""A vendor's guide: pages of its own that start from what is wrong with a running task."""

from typing import NamedTuple

from django.http import HttpResponse
from django.urls import reverse
from django.utils.module_loading import import_string

from wizard.builder.boxes import Box
from wizard.core.catalog.model import Product
from wizard.core.messages import Text
from wizard.core.secrets import holds_secret
from wizard.core.task import Task
from wizard.core.task_secrets import unfit_to_keep
from wizard.core.vendor import Guide
from wizard.site.middleware.caching import keep_for_history


class TopicLink(NamedTuple):
    name: str
    title: Text
    url: str


def guide_of(product: Product) -> Guide | None:
    if not product.vendor.guide:
        return None
    guide: Guide = import_string(product.vendor.guide)
    return guide


def topic_links(product: Product) -> list[TopicLink]:
    guide = guide_of(product)
    if guide is None:
        return []
    return [
        TopicLink(name, title, reverse("guide", args=[product.id, name]))
        for name, title in guide.topics.items()
    ]


def keep_guide_page(
    response: HttpResponse, boxes: list[Box], tasks: list[Task], typed: list[str]
) -> None:
    """Let Back show the page again, unless its boxes, tasks or other fields may hold a secret."""
    # A box keeps its text only if that could not be used, and then nothing can be said of it.
    if any(box.text.strip() for box in boxes) or any(map(holds_secret, typed)):
        return
    if not any(map(unfit_to_keep, tasks)):
        keep_for_history(response)
