"""Finds the user's credentials, in the vendor's order. Importing this imports the SDK.

The vendor's chain passes over a source that fails, so a slip can end at another identity. Here,
a source that the user has named must work. The SDK's own reasons are never shown, since they
can quote a line of a key file.
"""

import os
import re
import threading
from collections.abc import Callable
from typing import Any

from alibabacloud_credentials import provider as providers
from alibabacloud_credentials.client import Client

from wizard.core.drift_reports import Cause
from wizard.core.messages import Message, Text
from wizard.core.quoting import shortened
from wizard.vendors.dts.live.failures import CloudError
from wizard.vendors.dts.live.hiding import Secrets

KEY_ID = "ALIBABA_CLOUD_ACCESS_KEY_ID"
KEY_SECRET = "ALIBABA_CLOUD_ACCESS_KEY_SECRET"
TOKEN = "ALIBABA_CLOUD_SECURITY_TOKEN"
PROFILE = "ALIBABA_CLOUD_PROFILE"
OIDC = (
    "ALIBABA_CLOUD_ROLE_ARN",
    "ALIBABA_CLOUD_OIDC_PROVIDER_ARN",
    "ALIBABA_CLOUD_OIDC_TOKEN_FILE",
)
_NOT_IN_A_KEY = re.compile(r"[^!-~]")
KEY_IN_ENVIRONMENT = Message("the key in the environment")
# By the SDK's name for each source.
SOURCES = {
    "static_ak": KEY_IN_ENVIRONMENT,
    "static_sts": KEY_IN_ENVIRONMENT,
    "oidc_role_arn": Message("the OIDC role in the environment"),
    "cli_profile": Message("the current profile of the aliyun CLI"),
    "profile": Message("the default profile of the credentials file"),
    "ecs_ram_role": Message("the RAM role of this ECS instance"),
    "credential_uri": Message("the URL in ALIBABA_CLOUD_CREDENTIALS_URI"),
}
NAMED_SOURCES = {
    "cli_profile": Message("the profile “{name}” of the aliyun CLI"),
    "profile": Message("the profile “{name}” of the credentials file"),
}
NONE_FOUND = Message(
    "No credentials for Alibaba Cloud were found. Set ALIBABA_CLOUD_ACCESS_KEY_ID and "
    "ALIBABA_CLOUD_ACCESS_KEY_SECRET, or sign in with `aliyun configure`."
)


class Credentials:
    """What the SDK's clients sign with. Threads may share one. Making one raises CloudError."""

    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self._lock = threading.Lock()  # renewing can rewrite the profile's file
        self._client, source = _find()
        self.identity = _described(source)
        self.note = _passed_over_profile(source, self.identity)

    def get_credential(self) -> Any:
        """The SDK asks for this before each call. Temporary credentials are renewed here."""
        with self._lock:
            credential = _credential_of(self._client)
        if credential is None:
            text = Message(
                "The credentials from {identity} could not be renewed. Sign in again.",
                identity=self.identity,
            )
            raise CloudError(Cause.NO_CREDENTIALS, text)
        keys = (credential.access_key_id, credential.access_key_secret, credential.security_token)
        self._secrets.add(keys)
        return credential


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _find() -> tuple[Client, str]:
    """Return the first source that gives credentials, and the SDK's name for it."""
    makers, if_none = _candidates()
    for make_provider in makers:
        try:
            client = Client(provider=make_provider())
            credential = client.get_credential()
        except Exception:  # each source raises in its own way
            continue
        return client, credential.provider_name.removeprefix("default/").partition("/")[0]
    raise CloudError(Cause.NO_CREDENTIALS, if_none)


def _credential_of(client: Client) -> Any:
    try:
        return client.get_credential()
    except Exception:
        return None


def _candidates() -> tuple[list[Callable[[], Any]], Text]:
    """Return the sources to try, and what to say if none of them works."""
    if _variable(KEY_ID) or _variable(KEY_SECRET):
        text = Message(
            "The credentials in the environment are not complete, or have a character that no "
            "key has. Set both {id} and {secret}, or neither.",
            id=KEY_ID,
            secret=KEY_SECRET,
        )
        return [_key_in_environment], text
    if all(map(_variable, OIDC)):
        text = Message(
            "The OIDC role gave no credentials. Check ALIBABA_CLOUD_ROLE_ARN, "
            "ALIBABA_CLOUD_OIDC_PROVIDER_ARN and ALIBABA_CLOUD_OIDC_TOKEN_FILE."
        )
        return [providers.OIDCRoleArnCredentialsProvider], text
    if profile := _variable(PROFILE):
        text = Message(
            "The profile “{name}” gave no credentials, and no other source was tried. Check the "
            "spelling in ALIBABA_CLOUD_PROFILE, or sign in again with `aliyun configure`.",
            name=shortened(profile),
        )
        return [
            lambda: providers.CLIProfileCredentialsProvider(profile_name=profile),
            lambda: providers.ProfileCredentialsProvider(profile_name=profile),
        ], text
    return [providers.DefaultCredentialsProvider], NONE_FOUND


def _key_in_environment() -> Any:
    """The SDK's own reader would keep the line end that a Windows file leaves on a key."""
    key = {"access_key_id": _variable(KEY_ID), "access_key_secret": _variable(KEY_SECRET)}
    token = _variable(TOKEN)
    if not all(key.values()) or _NOT_IN_A_KEY.search("".join([*key.values(), token])):
        raise ValueError("This cannot be a key.")
    if token:
        return providers.StaticSTSCredentialsProvider(**key, security_token=token)
    return providers.StaticAKCredentialsProvider(**key)


def _described(source: str) -> Text:
    if _variable(PROFILE) and source in NAMED_SOURCES:
        return NAMED_SOURCES[source].with_arguments(name=shortened(_variable(PROFILE)))
    return SOURCES.get(source) or Message("the SDK's source “{name}”", name=shortened(source))


def _passed_over_profile(source: str, identity: Text) -> Text | None:
    if not _variable(PROFILE) or source in NAMED_SOURCES:
        return None
    return Message(
        "The profile “{name}” is not used, because {identity} comes first.",
        name=shortened(_variable(PROFILE)),
        identity=identity,
    )
