"""The other files that a script draws on."""

import pytest

from tests.sources.python.helpers import read, script, value_of_x
from wizard.sources import python
from wizard.sources.files import Location, Repository, SourceFile
from wizard.vendors.dts.readers import SOUGHT


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "jobs"
    (folder / "conf").mkdir(parents=True)
    (folder / "conf/a.json").write_text('{\n  "a": 1\n}')
    (folder / "settings.py").write_text("import job\nRESERVE = {'a': 1}\ndef get(): return RESERVE")
    (tmp_path / "outside.json").write_text("{}")
    return folder


@pytest.mark.parametrize(
    "code",
    [
        "x = json.load(open('conf/a.json'))",
        "with open('conf/a.json', encoding='utf-8') as file:\n    x = json.loads(file.read())",
        "from pathlib import Path\n"
        "x = json.loads((Path(__file__).parent / 'conf/a.json').read_text())",
        "here = os.path.dirname(os.path.abspath(__file__))\n"
        "x = json.load(open(os.path.join(here, 'conf', 'a.json')))",
        "from settings import RESERVE as x",
        "from .settings import *\nx = RESERVE",
        "import settings\nx = settings.get()",
        "from . import settings\nx = settings.RESERVE",
    ],
)
def test_a_neighbour_is_read_only_on_the_disk(code, folder):
    assert value_of_x(code, folder) == {"a": 1}
    assert value_of_x(code) == "?"


def test_a_value_keeps_its_place_and_only_its_file_is_drawn_on(folder):
    text = script("import settings\nREQUEST(x=json.load(open('conf/a.json')))")
    repository = Repository(folder)
    (block,) = python.read(SourceFile(text, Location(folder / "job.py", repository)), SOUGHT).blocks
    place = block.arguments.members["x"].value.members["a"].key_spot.place
    assert place == (2, 3, str(folder / "conf/a.json"))
    assert repository.drawn_on == {folder.resolve() / "conf/a.json"}


@pytest.mark.parametrize("name", ["../outside.json", "link.json", "missing.json", "a\\0"])
def test_a_file_that_is_not_read_gets_a_note(name, folder):
    (folder / "link.json").symlink_to("../outside.json")
    code = f"x = open('{name}').read()"
    assert value_of_x(code, folder) == "?"
    (block,) = read(script(f"{code}\nREQUEST(x=x)"), folder).blocks
    assert [finding.code for finding in block.findings] == ["not-checked"]


def test_a_file_that_the_script_writes_is_unresolved(folder):
    code = "open('conf/a.json', 'w').write(text)\nx = open('conf/a.json').read()"
    assert value_of_x(code, folder) == "?"


def test_a_broken_neighbour_is_unresolved(folder):
    (folder / "settings.py").write_text("RESERVE = (")
    assert value_of_x("from settings import RESERVE as x", folder) == "?"
