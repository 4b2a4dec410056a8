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
@click.version_option(package_name="replication-wizard", prog_name="replication-wizard")
def app() -> None:
    """Build and check the JSON that cloud database replication APIs ask for."""


@app.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that completes commands, options and database types in SHELL."""
    from click.shell_completion import shell_complete  # noqa: PLC0415

    shell_complete(app, {}, "replication-wizard", "_REPLICATION_WIZARD_COMPLETE", f"{shell}_source")


DOCUMENTS = (fields.fields, fields.schema, build.build, check.check, check.explain, check.diff)
for command in (*DOCUMENTS, serve.serve, serve.backup, serve.restore, serve.manage):
    app.add_command(command)
