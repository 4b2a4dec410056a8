"""What the commands that call DTS share."""

import click

from wizard.vendors.dts.live.cloud import Cloud


def _cloud_at(context: click.Context, option: click.Parameter, endpoint: str | None) -> Cloud:
    return Cloud(endpoint or "")


# The command gets a Cloud, as its argument `cloud`.
endpoint_option = click.option(
    "--endpoint",
    "cloud",
    metavar="URL",
    callback=_cloud_at,
    help="Call this in place of the region's own endpoint.",
)
