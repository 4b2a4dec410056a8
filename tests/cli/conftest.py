import shlex

import pytest
from click.testing import CliRunner

from wizard.cli.main import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, *more, **options):
        return CliRunner().invoke(
            app, [*shlex.split(line), *more], catch_exceptions=False, **options
        )

    return invoke
