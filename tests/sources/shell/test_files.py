"""The files that a script reads."""

import pytest

from tests.sources.shell.helpers import CALL, only_block, options_in
from wizard.sources.values import Unresolved


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "repo/conf").mkdir(parents=True)
    (tmp_path / "repo/conf/r.json").write_bytes(b'{\r\n "a": 1}\r\n')
    (tmp_path / "outside.json").write_text("{}")
    return tmp_path / "repo"


@pytest.mark.parametrize(
    "script",
    [
        'SEND "$(cat conf/r.json)"',
        'SEND "$(<conf/r.json)"',
        'SEND "`cat ./conf/r.json`"',
        'SEND "$(jq -c . conf/r.json)"',
        'SEND "$(cat conf/r.json | jq -c)"',
        'SEND "$(cat "$(dirname "$0")/conf/r.json")"',
        'SEND "$(cat $(dirname $0)/conf/r.json)"',
        'SEND "$(cat "${0%/*}/conf/r.json")"',
        'D=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" &>/dev/null && pwd)\n'
        'SEND "$(<"$D/conf/r.json")"',
        'D=$(dirname "$(readlink -f "$0")"); cd /; SEND "$(cat "$D"/conf/r.json)"',
        'cd "$(dirname "$0")/conf" || exit; SEND "$(cat r.json)"',
        f"{CALL} --Reserve-FILE conf/r.json",
    ],
)
def test_a_file_is_read_with_its_own_places(script, folder):
    block = only_block(script.replace("SEND", f"{CALL} --Reserve"), folder)
    value = block.arguments.members["Reserve"].value
    assert value.text.rstrip() == '{\n "a": 1}'
    assert value.spot_at(3).place == (2, 2, str(folder / "conf/r.json"))
    assert block.spot.file.location.repository.drawn_on == {folder / "conf/r.json"}


@pytest.mark.parametrize(
    ("path", "cause"), [("gone.json", "no such file"), ("../outside.json", "outside")]
)
def test_a_file_that_is_not_read_gets_a_note(path, cause, folder):
    block = only_block(f'R=$(cat {path})\n{CALL} --Reserve "$R"', folder)
    assert isinstance(block.arguments.members["Reserve"].value, Unresolved)
    (note,) = block.findings
    assert (note.severity, note.line, note.column) == ("note", 1, 9)
    assert cause in note.message


@pytest.mark.parametrize("before", ["generate >conf/r.json", 'cd "$X"', "cp x conf/r.json"])
def test_a_file_that_may_be_another_one_is_unresolved(before, folder):
    options = options_in(f"{before}\n{CALL} --Reserve-FILE conf/r.json", folder)
    assert options["Reserve"].startswith("<unresolved ")


def test_no_file_is_read_without_a_location(folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert options_in(f"{CALL} --Reserve-FILE conf/r.json") == {"Reserve": "<unresolved file()>"}
