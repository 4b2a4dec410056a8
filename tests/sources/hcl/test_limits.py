"""A costly file is refused, and the largest list that the wizard exports is not."""

import json

import pytest

from tests.sources.hcl.helpers import arguments, in_folder, pasted, resource, value_of
from tools.stress.cost.code_hcl import FILES
from wizard.core.exports.literals import HCL, literal
from wizard.core.limits import MIB
from wizard.core.readers.opened import OpenError
from wizard.sources import hcl
from wizard.sources.files import SourceFile
from wizard.vendors.dts.readers import SOUGHT


@pytest.mark.parametrize(
    "shape",
    [
        "brackets",
        "open quotes",
        "signs",
        "conditionals",
        "escapes",
        "chain of locals",
        "template in itself",
        "doubled text",
        "doubled items",
        "loops",
        "loops of replacements",
        "wide indent",
    ],
)
def test_a_costly_file_is_refused(shape):
    with pytest.raises(OpenError) as raised:
        hcl.read(SourceFile(FILES[shape]()), SOUGHT)
    assert raised.value.finding.code == "too-large"


def test_a_text_that_is_rewritten_often_still_has_a_place():
    (block,) = hcl.read(SourceFile(FILES["rewritten text"]()), SOUGHT).blocks
    assert block.arguments.members["db_list"].value.spot_at(0).place.line > 1


def test_a_bomb_that_nothing_uses_costs_nothing():
    bomb = "locals { a = [for a in range(999) : [for b in range(999) : b]] }\n"
    assert value_of("1", bomb).value == 1


@pytest.mark.parametrize(
    ("count", "entry"),
    [(30_000, {"all": True}), (48_000, {}), (19_000, {"all": True, "filter": 'a="$"'})],
)
def test_an_encoded_list_of_one_mebibyte_opens_from_the_disk(count, entry, tmp_path):
    document = {f"{number:x}": {"name": f"{number:x}"} | entry for number in range(count)}
    assert len(json.dumps(document, separators=(",", ":"))) > 0.9 * MIB
    text = 'variable "name" {}\n' + resource(f"a = jsonencode({literal(HCL, document, '  ')})")
    assert json.loads(arguments(in_folder(tmp_path, {"main.tf": text}))["a"]) == document
    with pytest.raises(OpenError) as raised:
        pasted(text)
    assert "150,000 steps" in raised.value.finding.message
