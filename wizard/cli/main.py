"""`replication-wizard` and its commands."""

import typer

from wizard.cli import build, fields, serve

app = typer.Typer(
    help="Build and check the JSON that cloud database replication APIs ask for.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # its tracebacks can show local values, secrets among them
)
app.command()(serve.serve)
app.command()(fields.fields)
app.command()(build.build)
app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    add_help_option=False,
)(serve.manage)
