"""`drift`."""

import click

from wizard.vendors.dts.commands.options import endpoint_option
from wizard.vendors.dts.live.cloud import Cloud


@click.command()
@endpoint_option
def drift(*, cloud: Cloud) -> None:
    """Not written yet."""
    raise NotImplementedError
