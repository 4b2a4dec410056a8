"""Hands the Terraform files in a template's Workspace to the reader of Terraform."""

from wizard.sources import languages
from wizard.sources.blocks import Found
from wizard.sources.inner_text import InnerText
from wizard.sources.languages import Sought
from wizard.sources.ros.parsed import value_in
from wizard.sources.values import Map, String, Value, joined, made_at

# With one of these, the .tf files alone do not tell a variable's or an argument's value.
OVERRULING_FILES = (".tfvars", ".json", "override.tf")


def read_workspace(documents: list[Value], sought: Sought) -> Found | None:
    """Return what the Workspace's root module holds, or None if that is not all of its tasks."""
    workspace = value_in(documents[0], "Workspace") if len(documents) == 1 else None
    if not isinstance(workspace, Map):
        return None
    texts = []
    for name, member in workspace.members.items():
        content = member.value
        if not isinstance(content, String) or name.endswith(OVERRULING_FILES):
            return None
        if name.endswith(".tf") and "/" not in name:
            # The files of a module mean the same as one file that has them all.
            texts += [content, made_at("\n", content.spot)]
        elif sought.terraform_prefix in content.text:
            return None
    found = languages.read(InnerText(joined(texts, workspace.spot)), "hcl", sought)
    return Found([block for block in found.blocks if block.container != "fragment"], found.findings)
