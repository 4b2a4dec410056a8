"""Reads JSON text in a template as the map or list that it holds."""

from wizard.core.jsontext import count_keys
from wizard.core.stand_ins import STAND_IN, START, is_stand_in
from wizard.sources.inner_text import InnerText
from wizard.sources.json_strings import read_json
from wizard.sources.json_values import tree_of
from wizard.sources.ros.limits import Budget
from wizard.sources.ros.splicing import Edit, spliced
from wizard.sources.values import Encoded, Items, Map, Member, String, Unresolved, Value


def as_collection(value: Value, budget: Budget) -> Value:
    """Return the map or list in JSON text, which ROS takes in place of one. It raises OpenError.

    Any other value is returned as it is.
    """
    if isinstance(value, Encoded):
        return value.value
    if not isinstance(value, String) or not value.text.lstrip().startswith(("{", "[")):
        return value
    budget.spend(value.spot, characters=len(value.text))
    budget.spend(value.spot, steps=count_keys(value.text))
    if value.is_known:
        return tree_of(InnerText(value))
    source, quoted = read_json(value)
    met = {piece.text: piece.unresolved for piece in value.pieces if piece.unresolved}
    if is_stand_in(source.value):
        return next(iter(met.values()))
    return _with_unresolved(tree_of(InnerText(quoted)), met, budget)


def _with_unresolved(value: Value, met: dict[str, Unresolved], budget: Budget) -> Value:
    """Return the value with each stand-in, which JSON text holds as text, unresolved again."""
    if isinstance(value, Map):
        members = {
            key: Member(member.key_spot, _with_unresolved(member.value, met, budget))
            for key, member in value.members.items()
        }
        return Map(members, value.spot)
    if isinstance(value, Items):
        return Items([_with_unresolved(item, met, budget) for item in value.items], value.spot)
    if not isinstance(value, String) or START not in value.text:
        return value

    def edits_in(text: str) -> list[Edit]:
        matches = [match for match in STAND_IN.finditer(text) if match.group() in met]
        return [Edit(match.start(), match.end(), met[match.group()]) for match in matches]

    return spliced(value, edits_in, budget)
