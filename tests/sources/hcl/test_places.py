"""Each character of a value leads back to where it is written."""

import pytest

from tests.sources.hcl.helpers import in_folder, pasted, resource, value_of


def place_in(text, sign):
    before = text[: text.index(sign)]
    return before.count("\n") + 1, len(before) - before.rfind("\n")


@pytest.mark.parametrize(
    "expression",
    [
        '"中\\"\\u4e2d$${ @"',
        '"' + '\\"a' * 600 + '@"',
        '"${1}\\n${"x"} ${~ 2 ~}  @"',
        "<<EOT\n中文\n $${a} @\nEOT",
        "<<-EOT\n    a\n\n      ${1}\n    b @\n    EOT",
        "<<-EOT\n  %{ for a in [1, 2] ~}\n  ${a} @\n  %{ endfor ~}\n  EOT",
        'trimspace(chomp("  \\t@\\n"))',
        'replace("a\'b\'@", "\'", "\\"\\"")',
        'replace("a \\n @", "/\\\\s+/", "")',
        'upper(format("%s %% %s", "a", "b@"))',
        'join("--", split(",", "a,b@"))',
        'jsondecode("{\\"a\\": [\\"\\\\n@\\"]}").a[0]',
        "yamldecode(<<-EOT\n  中: 1\n  a: |\n    x\n    y@\n  EOT\n).a",
        'merge({ b = 1 }, { a = "@" })["a"]',
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_character_keeps_its_place(expression, line_end):
    text = ("# 注释\n" + resource(f"a = {expression}")).replace("\n", line_end)
    string = pasted(text).blocks[0].arguments.members["a"].value
    assert string.spot_at(string.text.index("@")).place[:2] == place_in(text, "@")


def test_keys_and_values_in_jsonencode_keep_their_places():
    member = value_of('jsonencode({\n  "中" = 1, b = true })').value.members["b"]
    assert member.key_spot.place[:2] == (3, 12)
    assert member.value.spot.place[:2] == (3, 16)


def test_a_value_from_another_file_has_its_place_there(tmp_path):
    files = {"main.tf": resource("a = local.b"), "locals.tf": '\ufefflocals { b = "x" }'}
    value = in_folder(tmp_path, files).blocks[0].arguments.members["a"].value
    assert value.spot_at(0).place == (1, 15, str(tmp_path / "locals.tf"))


def test_a_block_has_the_comments_just_above_it():
    (block,) = pasted("# far\n\n# one\r\n  // two\n" + resource("")).blocks
    assert block.comments == ("one", "two")
    assert block.spot.place[:2] == (5, 1)
