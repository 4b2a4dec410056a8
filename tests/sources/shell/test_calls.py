"""Which commands are found, and what their options are."""

import pytest

from tests.sources.shell.helpers import CALL, only_block, options_in, options_of, place_of, read


@pytest.mark.parametrize(
    "script",
    [
        f"sudo -u dts -E {CALL} --A 1",
        f"/usr/local/bin/{CALL} --A 1",
        '"$ALIYUN" dts ConfigureDtsJob --A 1',
        '"$HOME/bin/aliyun" dts ConfigureDtsJob --A 1',
        "${ALIYUN:-aliyun} dts ConfigureDtsJob --A 1",
        f"$SUDO {CALL} --A 1",
        f"docker run --rm -v ~/.aliyun:/root/.aliyun:ro some/image {CALL} --A 1",
        f"sudo kubectl exec pod -- {CALL} --A 1",
        f"$ {CALL} \\\n  --A 1",
        f"```bash\n{CALL} --A 1\n```\n",
        "aliyun dts configure-dts-job --A 1",
        f"ID=$({CALL} --A 1 | jq -r .DtsJobId) || exit",
        f"ID=`{CALL} --A 1`",
        f"if ! {CALL} --A 1; then exit; fi",
        f"while read -r x; do {CALL} --A 1 & done <list",
        f"never_called() {{ {CALL} --A 1; }}",
        f'main() {{ {CALL} --A 1; }}\nmain "$@"; main',
        f"cat <<EOF\n$({CALL} --A 1)\nEOF",
        'a() { aliyun dts "$@"; }\n' + "a DescribeDtsJobs\n" * 200 + "a ConfigureDtsJob --A 1",
        'run() { "$@"; }\n' + "run true\n" * 200 + f"run {CALL} --A 1",
    ],
)
def test_a_command_is_found(script):
    found = read(script)
    assert [(block.kind, options_of(block)) for block in found.blocks] == [
        ("ConfigureDtsJob", {"A": "1"})
    ]
    assert found.findings == ()


def test_options_may_stand_before_the_product_and_the_action():
    script = "aliyun --profile dts --force dts --region r ConfigureDtsJob --A=1 --B:2 --C"
    expected = {"profile": "dts", "force": None, "region": "r", "A": "1", "B": "2", "C": None}
    assert options_in(script) == expected


@pytest.mark.parametrize(
    "script",
    [
        f"# {CALL} --A 1",
        f"echo {CALL} --A 1",
        f"sudo echo {CALL} --A 1",
        f'log "{CALL} --A 1 failed"',
        f'log() {{ echo "$@"; }}; log {CALL} --A 1',
        f"cat <<EOF\n{CALL} --A 1\nEOF",
        f"cat <<'EOF'\n$({CALL} --A 1)\nEOF",
        f"{CALL} --help",
        f"{CALL} help",
        "aliyun help dts ConfigureDtsJob",
        "aliyun dts ModifyDtsJobName --A 1",
        "aliyun dts ModifyDtsJobName --A 1 # DbList",
        "aliyun ecs ConfigureDtsJob",
        "aliyun dts DescribeDtsJobs --A '",
    ],
)
def test_other_text_is_passed_over(script):
    assert read(script) == ([], ())


@pytest.mark.parametrize(
    "script",
    [
        f'eval "{CALL} --A 1"',
        f'CMD="{CALL} --A 1"; eval "$CMD"',
        f"ssh host <<EOF\n{CALL} --A 1\nEOF",
        f"sudo bash -c '{CALL} --A 1'",
        f"docker run image sh -c '{CALL} --A 1'",
        f"docker run --name aliyun image {CALL} --A 1",
        "aliyun dts Begin --DbList '{}'",
        f"xargs -I{{}} {CALL} --A {{}}",
        "source lib.sh; dts ConfigureDtsJob --A 1",
        "aliyun dts\n  ConfigureDtsJob --A 1",
        'source lib.sh; call_dts ConfigureDtsJob "${ARGS[@]}"',
        'if a; then X=(dts ConfigureDtsJob); fi; aliyun "${X[@]}"',
        'aliyun dts "$1" --DbList "{}"',
        'if a; then X=ModifyDtsJob; else X=ConfigureDtsJob; fi; aliyun dts "$X" --A 1',
        f'if a; then X="{CALL}"; fi; $X --DbList "{{}}"',
        f'X=`{CALL} --A \\"a\\"`',
        f"cat <<EOF\n EOF\n{CALL} --A 1",
    ],
)
def test_a_call_that_cannot_be_followed_is_named(script):
    found = read(script)
    assert found.blocks == []
    assert [(each.severity, each.code) for each in found.findings] == [("note", "not-checked")]


def test_a_block_stands_where_its_action_is_written():
    script = (
        '#!/bin/sh\ndts() { aliyun dts "$@"; }\n\n# far\n\n# one\n  # two\n'
        "  dts ModifyDtsJob --DbList x\n"
    )
    block = only_block(script)
    assert block.spot.place[:2] == (8, 3)
    assert block.comments == ("one", "two")


def test_a_function_that_is_called_twice_gives_a_variant():
    blocks = read(f'f() {{ {CALL} --A "$1"; }}; f 1; f 2; f 1').blocks
    assert [(options_of(each), each.is_variant) for each in blocks] == [
        ({"A": "1"}, False),
        ({"A": "2"}, True),
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_character_keeps_its_place(line_end):
    script = (
        "# 订单\nA=$(cat <<-EOF\n\t订单\n\t\\$ here\n\tEOF\n)\n"
        f'{CALL} \\\n  --DbList="\\"订\\" $A"$\'\\n there\''
    ).replace("\n", line_end)
    member = only_block(script).arguments.members["DbList"]
    assert member.key_spot.place[:2] == place_of("--DbList", script)
    for word in ("here", "there"):
        spot = member.value.spot_at(member.value.text.index(word))
        assert spot.place[:2] == place_of(word, script)


@pytest.mark.parametrize(
    "script",
    [
        "--DbList '{}' \\\n  --Reserve '[]' \\\n",
        "# cut out\n  --DbList '{}'\n  --Reserve='[]'",
        "export DTS_DbList='{}' DTS_Reserve='[]'",
        "R='[]'\n--DbList '{}' --Reserve \"$R\"",
        "PORT=1\nexport DbList='{}'\nReserve=$(cat <<EOF\n[]\nEOF\n)",
    ],
)
def test_options_or_variables_alone_are_a_fragment(script):
    block = only_block(script)
    assert block.container == "fragment"
    assert options_of(block) == {"DbList": "{}", "Reserve": "[]"}
    assert block.findings == ()


@pytest.mark.parametrize(
    "script", ["DB_LIST='a b'", "DB_LIST='{}'\nbackup", "aws x \\\n --parameters '{}'", "RESERVE='"]
)
def test_another_script_with_such_a_name_is_no_fragment(script):
    assert read(script) == ([], ())
