"""How a block spells an argument. That tells in which way the code gives it to the request."""

from typing import Literal, NamedTuple

Way = Literal["keyword", "attribute", "setter", "map", "parameter"]
# No keyword has any of these in it.
PREFIXES: dict[Way, str] = {
    "attribute": ".",  # request.name = value
    "setter": "set:",  # request.set_Name(value)
    "map": "map:",  # request.from_map({"Name": value})
    "parameter": "parameter:",  # request.add_query_param("Name", value)
}
# The request for any action, which is told its action and its parameters by name.
GENERIC_REQUEST = "CommonRequest"
# The name of what `str` makes of a dict: Python's own notation, which is not JSON.
PYTHON_NOTATION = "str(dict)"


class Given(NamedTuple):
    way: Way
    name: str

    @property
    def spelling(self) -> str:
        return PREFIXES.get(self.way, "") + self.name


def given_as(spelling: str) -> Given:
    for way, prefix in PREFIXES.items():
        if spelling.startswith(prefix):
            return Given(way, spelling.removeprefix(prefix))
    return Given("keyword", spelling)
