"""Ties a format's parameters to each other, once all of them are read."""

from wizard.core.catalog.conditions import Test
from wizard.core.catalog.model import Parameter


def link(parameter: Parameter, by_key: dict[str, Parameter]) -> None:
    """Spell out the keys that the parameter names, and note which it depends on and sets."""
    _spell_out_keys(parameter, by_key)
    subjects = [test.subject for test in parameter.when.tests()]
    parameter.depends_on = tuple(key for key in dict.fromkeys(subjects) if key in by_key)

    members: list[str] = []
    for choice in parameter.choices:
        members += choice.sets
    parameter.members = tuple(dict.fromkeys(members))
    for key in parameter.members:
        by_key[key].set_by = parameter.key


def _spell_out_keys(parameter: Parameter, by_key: dict[str, Parameter]) -> None:
    """Turn `self` and the names of siblings into whole keys, wherever the parameter has them."""
    parent = parameter.key.removesuffix(parameter.name)

    def whole_key(name: str) -> str:
        if name == "self":
            return parameter.key
        return parent + name if parent + name in by_key else name

    def linked(test: Test) -> Test:
        test = test._replace(subject=whole_key(test.subject))
        if test.other:
            test = test._replace(other=whole_key(test.other))
        other = by_key.get(test.other)
        if other and other.default:
            test = test._replace(bound=int(other.default))
        return test

    parameter.when = parameter.when.mapped(linked)
    parameter.required = parameter.required.mapped(linked)
    parameter.start = tuple(
        case._replace(when=case.when.mapped(linked)) for case in parameter.start
    )
    parameter.advice = tuple(
        advice._replace(when=advice.when.mapped(linked)) for advice in parameter.advice
    )
    parameter.requires = {whole_key(name): value for name, value in parameter.requires.items()}
    for choice in parameter.choices:
        choice.when = choice.when.mapped(linked)
        choice.sets = {whole_key(name): value for name, value in choice.sets.items()}
