import gzip
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.core import serializers
from django.core.management import call_command
from django.db import OperationalError, connection

from tests.factories import approve, content, create, post_save, signed_in
from tests.helpers import needs
from tools.http_client import PASSWORD, Member, first_admin
from tools.postgres import postgres
from tools.server import COMMAND, environment, served
from wizard.accounts.models import AuditEvent, User
from wizard.library import actions
from wizard.library.models import Approval, Configuration, Grant, Modification, Revision
from wizard.review.models import Comment, Submission
from wizard.site import backup

MODELS = (
    User,
    AuditEvent,
    Configuration,
    Revision,
    Approval,
    Grant,
    Modification,
    Submission,
    Comment,
)


def everything():
    return [serializers.serialize("python", model.objects.order_by("pk")) for model in MODELS]


def test_a_restore_brings_back_everything_and_overwrites_only_when_asked(committed_cast, tmp_path):
    cast, file = committed_cast, tmp_path / "backup"
    approve(cast)
    before = everything()
    backup.back_up(file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with pytest.raises(backup.BackupError, match="exists already"):
        backup.back_up(file)
    create(cast.owner, "Later")
    with pytest.raises(backup.BackupError, match="--overwrite"):
        backup.restore(file, overwrite=False)
    assert Configuration.objects.count() == 2
    backup.restore(file, overwrite=True)
    assert everything() == before
    assert create(cast.owner).pk > cast.configuration.pk


def test_a_backup_is_one_moment_and_holds_up_no_writer(committed_cast, tmp_path, monkeypatch):
    before, rows = everything(), backup._rows

    def write():
        create(committed_cast.owner, "Meanwhile")
        connection.close()

    def interrupted(model, columns):
        with ThreadPoolExecutor() as pool:
            pool.submit(write).result(5)
        return rows(model, columns)

    monkeypatch.setattr(backup, "_rows", interrupted)
    backup.back_up(tmp_path / "backup")
    assert Configuration.objects.count() > 10
    backup.restore(tmp_path / "backup", overwrite=True)
    assert everything() == before


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda _: b"text", lambda _: gzip.compress(b"{}")]
)
def test_a_damaged_backup_changes_nothing(committed_cast, tmp_path, damage):
    before, file = everything(), tmp_path / "backup"
    backup.back_up(file)
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(backup.BackupError, match="Nothing was changed"):
        backup.restore(file, overwrite=True)
    assert everything() == before


def test_a_backup_from_before_a_migration_opens(committed_cast, tmp_path):
    before = everything()
    call_command("migrate", "accounts", "0001", verbosity=0)
    backup.back_up(tmp_path / "backup")
    backup.restore(tmp_path / "backup", overwrite=True)
    assert everything() == before
    assert "accounts_sharedkey" in connection.introspection.table_names()


def test_a_save_that_fails_says_so_keeps_the_input_and_can_be_tried_again(cast, monkeypatch):
    def full(**given):
        raise OperationalError("database or disk is full")

    client = signed_in(cast.stranger)
    with monkeypatch.context() as patch:
        patch.setattr(actions.Modification.objects, "bulk_create", lambda rows: full())
        failed = post_save(
            client, content({"srcSSL": "1"}).workspace(), description="kept", _key="k"
        )
    assert (failed.status_code, "The save failed" in failed.text, Revision.objects.count()) == (
        503,
        True,
        1,
    )
    client.post(
        failed.context["again_url"], failed.context["again"] | {"_draft": failed.context["draft"]}
    )
    saved = Configuration.objects.get(owner=cast.stranger)
    assert (saved.description, "srcSSL" in saved.latest.stored) == ("kept", True)


def test_from_sqlite_to_two_servers_on_postgresql_that_start_at_once(tmp_path):
    needs("initdb")
    with served(tmp_path / "old") as old:
        page = first_admin(old).save("Moved", {"srcSSL": "1"}).location
        subprocess.run(
            [COMMAND, "backup", tmp_path / "file"], env=environment(tmp_path / "old"), check=True
        )
    with postgres() as database, ExitStack() as stack, ThreadPoolExecutor() as pool:
        starting = (served(tmp_path / name, DATABASE_URL=database.url) for name in "ab")
        first, second = pool.map(stack.enter_context, starting)
        restoring = environment(tmp_path, DATABASE_URL=database.url)
        subprocess.run([COMMAND, "restore", tmp_path / "file"], env=restoring, check=True)
        admin = Member(first.url)
        admin.send("/accounts/sign-in/")
        assert (
            admin.send("/accounts/sign-in/", {"username": "admin", "password": PASSWORD}).status
            == 302
        )
        assert "Moved" in admin.send(page, url=second.url).text
        assert admin.save("New", url=second.url).location == "/configurations/2/"
        assert not (tmp_path / "a" / "data").exists()
