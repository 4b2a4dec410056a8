import pytest

from tests.library.runs.reporting import Reporter, approved_change


@pytest.fixture
def change(cast):
    return approved_change(cast)


@pytest.fixture
def reporter(cast, change):
    return Reporter(cast.editor, change)
