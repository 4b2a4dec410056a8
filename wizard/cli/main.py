"""`replication-wizard` and its commands."""

from typing import Any

import click

from wizard.cli import build, check, fields, options, serve
from wizard.operations.usage import UsageError


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (UsageError, options.UnreadableError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
def app() -> None:
    """Build and check the JSON that cloud database replication APIs ask for."""


for command in (
    *(serve.serve, serve.manage, fields.fields, fields.schema, build.build),
    *(check.check, check.explain, check.diff),
):
    app.add_command(command)
