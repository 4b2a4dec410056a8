"""A command of the aliyun CLI, such as `aliyun dts ConfigureDtsJob --DbList ...`."""

from dataclasses import replace

from wizard.core.findings import Finding
from wizard.core.unresolved import is_stand_in
from wizard.sources.blocks import Block
from wizard.sources.values import Member, Unresolved, any_members
from wizard.vendors.dts.readers.code.request import CodeRequest

# These say how the CLI signs, sends and prints a call, and nothing about the task.
OWN_OPTIONS = frozenset(
    """
    accept access-key-id access-key-secret all-pages api-version bearer-token config-path
    connect-timeout dryrun endpoint endpoint-type expired-seconds external-account-type
    external-id force header insecure key-pair-name language log-level method mode output p pager
    private-key process-command profile q quiet ram-role-arn ram-role-name read-timeout
    retry-count retry-timeout roa role-session-name secure signature-version skip-secure-verify
    source-profile version waiter y yes
    """.split()
)
OWN_PREFIXES = (
    "auto-plugin-",
    "bearer-token-",
    "cli-",
    "cloud-sso-",
    "oauth-",
    "oidc-",
    "sso-",
    "sts-",
    "user-agent",
)
# These bring arguments in a form of their own.
WHOLE_BODY = ("body", "body-file")
# The CLI sends the first of these as RegionId, if the command has none.
REGION_OPTIONS = ("biz-region-id", "region")


def request_of(block: Block) -> CodeRequest | Finding | None:
    options = block.arguments.members
    members: dict[str, Member] = {}
    for name, member in options.items():
        if name in WHOLE_BODY:
            members |= any_members(Unresolved(f"--{name}", member.key_spot))
        elif name not in (*OWN_OPTIONS, *REGION_OPTIONS) and not name.startswith(OWN_PREFIXES):
            members[_api_name(name)] = member
    for name in REGION_OPTIONS:
        if name in options:
            members.setdefault("RegionId", options[name])
    arguments = replace(block.arguments, members=members)
    return CodeRequest(action=block.kind, arguments=arguments, facts={})


def _api_name(option: str) -> str:
    """Return `DbList` for `db-list`, as the CLI's plugin spells it."""
    if is_stand_in(option) or not option.islower():
        return option
    return "".join(word.capitalize() for word in option.split("-"))
