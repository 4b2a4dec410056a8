import pytest

from tests.vendors.dts.stand_in import serving


@pytest.fixture
def dts():
    """A stand-in for DTS without any task. Give it some with `dts.add`."""
    with serving() as stand_in:
        yield stand_in
