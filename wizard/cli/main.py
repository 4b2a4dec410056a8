"""`replication-wizard` and its commands."""

from typing import Any

import click

from wizard.cli import build, check, describe, diff, explain, output, serve
from wizard.operations.usage import UsageError


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UsageError as error:
            output.print_usage_error(error)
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


app.add_command(describe.fields)
app.add_command(describe.schema)
app.add_command(build.build)
app.add_command(check.check)
app.add_command(explain.explain)
app.add_command(diff.diff)
app.add_command(serve.serve)
app.add_command(serve.backup)
app.add_command(serve.restore)
app.add_command(serve.manage)
