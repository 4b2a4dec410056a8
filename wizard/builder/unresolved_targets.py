"""Says where the value of each stand-in goes, so that the user knows what to type for it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from wizard.core.catalog.model import Format, Json
from wizard.core.documents.flatten import flattened
from wizard.core.documents.unresolved_places import whole_stand_in
from wizard.core.messages import CatalogText, Message, Text
from wizard.core.paths import unescaped
from wizard.core.quoting import shortened
from wizard.core.secrets.held_values import safe_key
from wizard.core.stand_ins import (
    STAND_IN,
    UnresolvedPlace,
    is_stand_in,
    names_in,
    places_in,
    stand_in,
)
from wizard.core.task import Task
from wizard.core.task_resolving import documents_in_use
from wizard.core.values.free_json import unwrapped

MAX_PATH_SHOWN = 100


class Target(NamedTuple):
    form: Format
    place: UnresolvedPlace  # with an empty path for the whole document


def targets_by_name(task: Task) -> dict[str, list[Target]]:
    targets = defaultdict(list)
    for fmt in task.product.forms.values():
        # A change has most places twice, since its baseline has them too.
        documents = documents_in_use(task, fmt)
        places = dict.fromkeys(place for each in documents for place in _places(fmt, each))
        for place in places:
            for name in names_in(place.text):
                targets[name].append(Target(fmt, place))
    return targets


def _places(fmt: Format, document: Json) -> Iterator[UnresolvedPlace]:
    document = unwrapped(document)
    if whole := whole_stand_in(fmt, document):
        yield UnresolvedPlace((), whole)
    elif fmt.whole and isinstance(document, dict):
        yield from places_in(document)
    else:
        for key, value in flattened(fmt, document).items():
            *parents, name = map(unescaped, key.split("/"))
            if name.startswith("[") and is_stand_in(value):  # in a list, it is any other entries
                yield UnresolvedPlace((*parents, name), value, is_other_members=True)
            else:
                yield from places_in({name: value}, tuple(parents))


def say_target(name: str, target: Target) -> Text:
    fmt, place = target
    if not place.path:
        return Message("All of {place}, as JSON", place=_label(fmt, ()))
    if place.is_other_members:
        return Message("More entries of {place}, as JSON", place=_label(fmt, place.path[:-1]))
    if stand_in(name) in place.path[-1]:
        key = _path_in_words(place.path[-1:])
        return Message("The name {key} in {place}", key=key, place=_label(fmt, place.path[:-1]))
    if is_stand_in(place.text):
        return _label(fmt, place.path)
    return Message("A part of {place}", place=_label(fmt, place.path))


def _label(fmt: Format, path: tuple[str, ...]) -> Text:
    document = CatalogText(fmt.title)
    if not path:
        return document
    parameter = fmt.parameters.get("/".join(path))
    key = CatalogText(parameter.label) if parameter else _path_in_words(path)
    return Message("{document}: {key}", document=document, key=key)


def _path_in_words(path: tuple[str, ...]) -> str:
    with_short_stand_ins = STAND_IN.sub(r"{\1}", safe_key("/".join(path)))
    return shortened(with_short_stand_ins, MAX_PATH_SHOWN)
