"""Tells the language of a text without a name, by what a vendor looks for in each."""

import re

from wizard.sources.languages import Language, Sought, folded

MAX_LINES = 200_000  # real code has fewer in 4 MiB, and each pattern is tried on each line
FIRST_LINES = re.compile(rf"(?:[^\n]*+\n?){{0,{MAX_LINES}}}+")
# These start at the line end before a line, which is far quicker to find than `^`.
RESOURCE = re.compile(r'\n[ \t]*+resource[ \t]++"?+([\w-]++)')
ROS_TRANSFORM = re.compile(r"""\n[ \t]*+"?Transform"?: ["']?Aliyun::""")
HCL_BLOCK = re.compile(
    r'\n[ \t]*+(?:(?:resource|variable|module|provider|data|output) ++"|(?:locals|terraform) *+\{)',
)
IMPORT = re.compile(r"\n[ \t]*+(?:import [\w.]|from [\w.]++ import )")
# The name, and how its value starts.
ASSIGNMENT = re.compile(r"\n[ \t]*+([\w.]++)[ \t]*+=[ \t]*+([^\n]{1,12})")
OPTION = re.compile(r"\n[ \t]*+--([\w-]++)[ =]")
STARTS_AS_DOCUMENT = re.compile(r"""\A\s*+["']?+(?:\[\s*+)?+\{\s*+\\*+["'“]""")
SETTER = re.compile(r"\n[ \t]*+\w++\.set_(\w++)\(")
SHELL_VARIABLE = re.compile(r"\n[ \t]*+(?:export ++|(?=[A-Z_]++=))(\w++)=")
YAML_KEY = re.compile(r"\n *+([A-Z]\w++):(?=\s)")
PYTHON_CONSTANT = re.compile(r"""["']: *+(?:True|False|None)\b""")
HCL_VALUE = re.compile(r"\s*+(?:jsonencode\(|<<-?\w)")
PYTHON_VALUE = re.compile(r"\s*+(?:json\.dumps\(|[rf]?'|[rf]?\"\"\"|[rf]\")")


def language_shown(text: str, sought: Sought) -> Language | None:
    """Return the language in which the text seems to hold a task, or a fragment of one."""
    lines = _first_lines(text)
    if ROS_TRANSFORM.search(lines):  # such a template holds Terraform files
        return "ros"
    if any(kind.startswith(sought.terraform_prefix) for kind in RESOURCE.findall(lines)):
        return "hcl"
    if f'"{sought.terraform_prefix}' in text and text.lstrip().startswith("{"):
        return "terraform_json"
    if sought.ros_prefix in text or "ROSTemplateFormatVersion" in text:
        return "ros"
    if STARTS_AS_DOCUMENT.match(text):
        return None  # it is JSON with a slip, whatever words it holds
    if any(f"{action}Request(" in text for action in sought.actions):
        return "python"
    if sought.python_package in text and IMPORT.search(lines):
        return "python"
    if _shows_command(text, sought) and not HCL_BLOCK.search(lines):
        return "shell"
    return _language_of_fragment(lines, sought)


def _first_lines(text: str) -> str:
    """Return the lines that are looked at, each with a line end before it."""
    match = FIRST_LINES.match(text)
    assert match
    return "\n" + match.group()


def _shows_command(text: str, sought: Sought) -> bool:
    """Options may stand between the program and its first argument, which is a word of its own."""
    program, first_argument = sought.command
    has_argument = f" {first_argument} " in text or f"\t{first_argument} " in text
    return has_argument and program in text.lower()


def _language_of_fragment(text: str, sought: Sought) -> Language | None:
    if HCL_VALUE.match(text) or HCL_BLOCK.search(text):
        return "hcl"
    if text.lstrip().startswith("json.dumps("):
        return "python"
    names = {folded(name) for name in sought.fragment_names}
    if any(folded(name) in names for name in OPTION.findall(text)):
        return "shell"
    variables = [folded(name) for name in SHELL_VARIABLE.findall(text)]
    if any(name.removeprefix(sought.command[1]) in names for name in variables):
        return "shell"
    if any(folded(name) in names for name in SETTER.findall(text)):
        return "python"
    for name, value in ASSIGNMENT.findall(text):
        owner, _, argument = name.rpartition(".")
        if folded(argument) in names:
            is_dict = value.startswith(("{", "[")) and PYTHON_CONSTANT.search(text)
            return "python" if owner or is_dict or PYTHON_VALUE.match(value) else "hcl"
    # Any template has a section Parameters.
    if any(folded(name) in names for name in YAML_KEY.findall(text) if name != "Parameters"):
        return "ros"
    return None
