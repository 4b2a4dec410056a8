import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection, transaction

from wizard.accounts.models import Team

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL queues its own writers"),
]


def add_team(name):
    try:
        Team.objects.create(name=name)
    finally:
        connection.close()


@pytest.mark.skipif(sys.platform != "linux", reason="the order of waking is the kernel's")
def test_writers_are_served_in_the_order_they_came():
    with ThreadPoolExecutor(8) as pool, transaction.atomic():
        for name in "abcdefgh":
            pool.submit(add_team, name)
            time.sleep(0.08)
    assert "".join(Team.objects.order_by("pk").values_list("name", flat=True)) == "abcdefgh"


def test_a_failed_write_gives_up_its_turn():
    Team.objects.create(name="a")
    with pytest.raises(IntegrityError):
        Team.objects.create(name="a")
    with pytest.raises(IntegrityError), transaction.atomic():
        Team.objects.create(name="a")
    ThreadPoolExecutor().submit(add_team, "b").result(timeout=5)
    assert Team.objects.count() == 2
