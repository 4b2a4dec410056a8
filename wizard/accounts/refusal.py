"""How an action says no.

An action raises `Http404` if the actor may not know that the thing exists, `PermissionDenied` if
they may see it but not do this, and `RefusedError` for every other reason.
"""


class RefusedError(Exception):
    """The action is not possible as things stand. The message is for the person who asked."""
