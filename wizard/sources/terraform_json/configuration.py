"""Reads the part of a plan that describes the code: what it sets, and with which provider."""

import re
from collections.abc import Iterator

from wizard.core.jsontext import STRING
from wizard.sources.terraform_json.shapes import Object, list_in, object_in, objects_in, text_in

# What `count` and `for_each` add to an address, for a module or for the resource.
INDEX = re.compile(rf"\[(?:{STRING}|\d++)\]?", re.DOTALL)
MODULE_CALL = re.compile(r"module\.([^.]++)\.")


class Configuration:
    def __init__(self, top: Object) -> None:
        self._root = object_in(top, "configuration", "root_module")
        self._resources: dict[int, dict[str, Object]] = {}  # by the id of their module

    def resource(self, address: str) -> Object:
        """Return the block that the instance at `address` comes from, or {} if it is not there."""
        address = INDEX.sub("", address)
        module = self._root
        while call := MODULE_CALL.match(address):
            module = object_in(module, "module_calls", call[1], "module")
            address = address[call.end() :]
        if not module:
            return {}
        if id(module) not in self._resources:
            resources = objects_in(module, "resources")
            self._resources[id(module)] = {text_in(each, "address"): each for _, each in resources}
        return self._resources[id(module)].get(address, {})

    def modules(self) -> Iterator[tuple[Object, Object]]:
        """Yield each module with the arguments that it is called with. The root has none."""
        waiting: list[tuple[Object, Object]] = [(self._root, {})]
        while waiting:
            module, arguments = waiting.pop()
            yield module, arguments
            for call in object_in(module, "module_calls").values():
                if called := object_in(call, "module"):
                    waiting.append((called, object_in(call, "expressions")))


def only_reference(expression: Object) -> str:
    """Return the one thing that an expression refers to, or "" if there are more, or none."""
    references = [each for each in list_in(expression, "references") if isinstance(each, str)]
    # Terraform lists `a.b.id` and then `a.b` too.
    if references and all(references[0].startswith(each) for each in references):
        return references[0]
    return ""
