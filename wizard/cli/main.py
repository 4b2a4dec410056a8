"""`replication-wizard` and its commands."""

import typer

from wizard.cli import build, check, fields, options, serve

app = typer.Typer(
    help="Build and check the JSON that cloud database replication APIs ask for.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # its tracebacks can show local values, secrets among them
)
app.command()(serve.serve)
for command in (fields.fields, build.build, check.check, check.explain, fields.schema, check.diff):
    app.command()(options.exits_on_usage(command))
app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    add_help_option=False,
)(serve.manage)
