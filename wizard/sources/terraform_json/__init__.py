"""Reads Terraform's JSON: a plan, a state, a .tf.json module or a .tfvars.json."""

from wizard.core.messages import Message
from wizard.sources.blocks import Block, Found
from wizard.sources.files import SourceFile
from wizard.sources.hcl import calls_sought_module, read_json_module
from wizard.sources.json_values import JsonFile
from wizard.sources.languages import Sought
from wizard.sources.terraform_json.limits import MAX_VARIABLES
from wizard.sources.terraform_json.plans import read_plan
from wizard.sources.values import Map, Spot

PLAN_START = 2200
TEXT_BEFORE_PLAN = Message(
    "There is other text before the plan. Give only what terraform show -json prints, and turn "
    "off any wrapper that adds lines to it."
)
NOT_AN_OBJECT = Message("A JSON file of Terraform is an object, in { and }.")
TOO_MANY_VARIABLES = Message("This sets more than {limit} variables.", limit=f"{MAX_VARIABLES:,}")


def read(file: SourceFile, sought: Sought) -> Found:
    holds_variables = bool(file.location and file.location.path.name.endswith(".tfvars.json"))
    signs = sought.fragment_names if holds_variables else [sought.terraform_prefix]
    _refuse_part_of_plan(file)
    calls_module = calls_sought_module(file, sought)
    if not calls_module and not any(f'"{sign}' in file.text for sign in signs):
        return Found([])
    json_file = JsonFile(file)
    root = json_file.root
    if not isinstance(root, Map):
        raise root.spot.error("wrong-type", NOT_AN_OBJECT)
    if holds_variables:
        return _read_variables(root, sought)
    if "resource" not in json_file.plain and "module" not in json_file.plain:
        return read_plan(json_file, sought)
    json_file.repeats_as_list = True  # in time, since nothing has looked into `root` yet
    return read_json_module(file, root, sought)


def _refuse_part_of_plan(file: SourceFile) -> None:
    """A plan that is cut short may have lost its tasks, so it must not pass as one with none."""
    if '"terraform_version"' not in file.text[:PLAN_START]:
        return
    if not file.text.lstrip().startswith("{"):
        raise Spot(file, 0).error("bad-syntax", TEXT_BEFORE_PLAN)
    if file.text.count("{") != file.text.count("}") or not file.text.rstrip().endswith("}"):
        JsonFile(file)  # it raises the error, unless those braces are in strings


def _read_variables(variables: Map, sought: Sought) -> Found:
    """Unlike those of a module, these strings are no templates."""
    if len(variables.members) > MAX_VARIABLES:
        raise variables.spot.error("too-large", TOO_MANY_VARIABLES)
    if not any(name in variables.members for name in sought.fragment_names):
        return Found([])
    block = Block(container="fragment", kind="", name="", arguments=variables, spot=variables.spot)
    return Found([block])
