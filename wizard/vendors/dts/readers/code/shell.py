"""A command of the aliyun CLI, such as `aliyun dts ConfigureDtsJob --DbList ...`."""

from dataclasses import replace

from wizard.core.findings import Finding
from wizard.core.messages import Message
from wizard.core.stand_ins import is_stand_in
from wizard.sources.blocks import Block
from wizard.sources.values import Member, Unresolved, any_members
from wizard.vendors.dts.api_names import api_names
from wizard.vendors.dts.readers.code.request import CodeRequest
from wizard.vendors.dts.readers.code.shell_slips import CheckedOptions

# These say how the CLI signs, sends and prints a call, and nothing about the task.
OWN_OPTIONS = (
    *("access-key-id", "access-key-secret", "bearer-token", "expired-seconds", "external-id"),
    *("external-account-type", "key-pair-name", "private-key", "process-command"),
    *("ram-role-arn", "ram-role-name", "role-session-name", "signature-version"),
    *("config-path", "language", "mode", "p", "profile", "source-profile"),
    *("accept", "api-version", "endpoint", "endpoint-type", "header", "method", "roa", "version"),
    *("insecure", "secure", "skip-secure-verify"),
    *("connect-timeout", "read-timeout", "retry-count", "retry-timeout"),
    *("all-pages", "dryrun", "force", "log-level", "output", "pager", "q", "quiet", "waiter"),
    *("y", "yes"),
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
MAX_FINDINGS = 20


def request_of(block: Block) -> CodeRequest | Finding | None:
    fields = api_names()["request_fields"].get(block.kind)
    if fields is None:
        text = Message(
            "{action} is an action of the older DTS API, so it is not checked.", action=block.kind
        )
        return block.spot.finding(Finding("note", "not-checked", "", text))
    checked = CheckedOptions(block.arguments.members, fields)
    options = checked.members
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
    findings = tuple(checked.findings[:MAX_FINDINGS])
    return CodeRequest(action=block.kind, arguments=arguments, facts={}, findings=findings)


def _api_name(option: str) -> str:
    """Return `DbList` for `db-list`, as the CLI's plugin spells it."""
    if is_stand_in(option) or not option.islower():
        return option
    return "".join(word.capitalize() for word in option.split("-"))
