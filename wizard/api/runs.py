"""The calls for `runs`."""

from ninja import Router

from wizard.api.tokens import TokenAuth

router = Router(tags=["Running tasks"], auth=TokenAuth())
