"""What only a real run can tell is never guessed."""

import pytest

from tests.sources.shell.helpers import CALL, only_block, options_in
from wizard.core.stand_ins import is_stand_in

USE = f'{CALL} --A "$A"'


@pytest.mark.parametrize(
    "script",
    [
        "A=1; if x; then A=2; fi; USE",
        "A=1; x && A=2; USE",
        "A=1; x && A=2 || USE",
        "A=1; x || A=2 && USE",
        "A=1; case $x in a) A=2;; esac; USE",
        "A=1; case $x in a) A=2;& b) USE;; esac",
        "A=1; if x; then :; elif A=2; then :; fi; USE",
        "A=1; while x; do A=2; done; USE",
        "A=1; while x; do USE; A=2; done",
        "A=1; while x; do (A=3); USE; A=2; done",
        "A=1; while x; do if y; then A=2; else USE; fi; done",
        "A=1; (A=3); while x; do (A=3); (A=4); USE; A=2; done",
        "B=1; while x; do A=$B; USE; B=2; done",
        "A=1; for A in 2 3; do USE; done",
        "A=1; read -r -p 'Name?' A; USE",
        "A=1; mapfile -t A <x; USE",
        "A=1; getopts a: A; USE",
        "A=1; source x; USE",
        "A=1; if x; then . ./x; fi; USE",
        "A=1; source x; A=${A:-2}; USE",
        'A=1; eval "$x"; USE',
        "A=1; ((A++)); USE",
        "A=1; let A=A+1; USE",
        "A=1; : $((A += 1)); USE",
        "A=1; A[0]=2; USE",
        'A=1; export "A=2"; USE',
        "A=1; export $(cat .env); USE",
        'A=1; printf -v "$x" 2; USE',
        "A=1; declare -n B=A; B=2; USE",
        "declare -i A; A=1+1; USE",
        "A=1; f() { x || return; A=2; }; f; USE",
        "f() { A=$1; }; " + "f 1; " * 200 + "A=0; f 5; USE",
        "A=1; f() { USE; }; trap f EXIT; A=2",
        "B=ab; A=${B%b}; USE",
        "B=ab; A=${#B}; USE",
        "A=${B:-}; USE",
        "A=$(date); USE",
        "A=$(if x; then echo 1; else echo 2; fi); USE",
        "A=$(echo 1; other); USE",
        "A=$(echo 1 | sed s/1/2/); USE",
        "A=$(echo -e 'a\\n'); USE",
        "A=$(printf %5s a); USE",
        "A=$(jq -n --arg a 1 '{a: $a}'); USE",
        "f() { A=$2; USE; }; f $x 1",
        "while x; do A=$1; USE; shift; done",
        "echo 1 >x; echo 2 >>x; A=$(cat x); USE",
        "echo 1 >x; sed -i s/1/2/ x; A=$(cat x); USE",
        "echo 1 >x; y && echo 2 >x; A=$(cat x); USE",
        "A=~/x; USE",
        f"{CALL} --A a{{1,2}}",
        f"{CALL} --A <region> --B 1",
    ],
)
def test_the_value_is_unresolved(script):
    assert options_in(script.replace("USE", USE))["A"].startswith("<unresolved ")


@pytest.mark.parametrize(
    "script",
    [
        "source x; A=1; USE",
        "readonly A=1; source x; USE",
        "A=1; (source x); USE",
        "A=1; f() { local A=2; }; while x; do f; USE; done",
        "A=1; f() { USE; }",
        "A=1; USE; A=2",
        "if x; then A=1; USE; fi",
        "A=1; read -p A B; USE",
    ],
)
def test_the_value_is_still_known(script):
    assert options_in(script.replace("USE", USE))["A"] == "1"


def test_a_variable_from_outside_is_named():
    script = f'B=$(x); {CALL} --A="${{A:?Set it.}}" --B "$B" --C "c-$C" ${{D:+"--D=$D"}}'
    members = only_block(script).arguments.members
    assert [members[name].value.variable for name in "ABD"] == ["A", "", "D"]
    assert options_in(script)["B"] == "<unresolved $B>"
    assert options_in(script)["C"] == "c-<unresolved $C>"


def test_an_option_that_may_be_left_out_has_no_known_value():
    options = options_in(f"{CALL} ${{X:+--A 1}} ${{Y:+--B-FILE=/dev/fd/4}} 4< <(echo) --C 1")
    assert options == {"A": "<unresolved $X>", "B": "<unresolved $Y>", "C": "1"}


def test_a_secret_that_jq_encodes_is_marked():
    script = (
        f"""json_P=$(value="${{P:?}}" jq -n env.value) || exit; {CALL} --A '{{"a":'"$json_P"'}}'"""
    )
    pieces = only_block(script).arguments.members["A"].value.pieces
    (secret,) = [piece.unresolved for piece in pieces if piece.unresolved]
    assert (secret.variable, secret.is_secret) == ("P", True)


@pytest.mark.parametrize(
    "script",
    [
        f"{CALL} --A 1 $MORE",
        f'{CALL} --A 1 "$@"',
        f'{CALL} "${{MORE[@]}}" --A 1',
        f'X=(--A 1); if x; then X+=(--B 2); fi; {CALL} "${{X[@]}}"',
        f'X=(--A 1); for x in y; do z && X+=(--B 2); done; {CALL} "${{X[@]}}"',
    ],
)
def test_an_unknown_word_may_be_any_options(script):
    options = options_in(script)
    assert options.pop("A") == "1"
    assert options
    assert all(map(is_stand_in, options))


def test_no_name_quotes_a_password():
    assert "hunter" not in str(options_in(f'{CALL} --A "a`hunter2`" --B "${{X%hunter2}}"'))
