"""Tells the language of a text without a name, by what a vendor looks for in each."""

import re

from wizard.sources.languages import Language, Sought, folded

RESOURCE = re.compile(r'^[ \t]*+resource[ \t]++"?+([\w-]++)', re.MULTILINE)
ROS_TRANSFORM = re.compile(r"""^[ \t]*+"?Transform"?: ["']?Aliyun::""", re.MULTILINE)
HCL_BLOCK = re.compile(
    r'^[ \t]*+(?:(?:resource|variable|module|provider|data|output) ++"|(?:locals|terraform) *+\{)',
    re.MULTILINE,
)
STARTS_AS_DOCUMENT = re.compile(r"""\A\s*+["']?+(?:\[\s*+)?+\{\s*+\\*+["'“]""")
IMPORT = re.compile(r"^[ \t]*+(?:import [\w.]|from [\w.]++ import )", re.MULTILINE)
# The name, and how its value starts.
ASSIGNMENT = re.compile(r"^[ \t]*+([\w.]++)[ \t]*+=[ \t]*+([^\n]{1,12})", re.MULTILINE)
OPTION = re.compile(r"^[ \t]*+--([\w-]++)[ =]", re.MULTILINE)
HCL_VALUE = re.compile(r"\s*+(?:jsonencode\(|<<-?\w)")
PYTHON_VALUE = re.compile(r"\s*+(?:json\.dumps\(|[rf]?'|[rf]?\"\"\"|[rf]\")")


def language_shown(text: str, sought: Sought) -> Language | None:
    """Return the language in which the text seems to hold a task, or a fragment of one."""
    if ROS_TRANSFORM.search(text):  # such a template holds Terraform files
        return "ros"
    if any(kind.startswith(sought.terraform_prefix) for kind in RESOURCE.findall(text)):
        return "hcl"
    if f'"{sought.terraform_prefix}' in text and text.lstrip().startswith("{"):
        return "terraform_json"
    if sought.ros_prefix in text or "ROSTemplateFormatVersion" in text:
        return "ros"
    if STARTS_AS_DOCUMENT.match(text):
        return None  # it is JSON with a slip, whatever words it holds
    if any(f"{action}Request(" in text for action in sought.actions):
        return "python"
    if sought.python_package in text and IMPORT.search(text):
        return "python"
    if _shows_command(text, sought) and not HCL_BLOCK.search(text):
        return "shell"
    return _language_of_fragment(text, sought)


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
    for name, value in ASSIGNMENT.findall(text):
        owner, _, argument = name.rpartition(".")
        if folded(argument) in names:
            return "python" if owner or PYTHON_VALUE.match(value) else "hcl"
    return None
