"""Servers that run today's code on the data of release 0.1.0.

The tests in this folder use only commands and HTTP, as an operator and a user do. They import
nothing from the project, so that they still say the same after its code has changed.

With DATABASE_URL set, each server gets a scratch database on that PostgreSQL server.
"""

import gzip
import os
import re
import secrets
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.released.client import Client
from tests.released.recorded import FOLDER, PEOPLE, TOKENS

COMMAND = Path(sys.executable).with_name("replication-wizard")
POSTGRES_URL = os.environ.get("DATABASE_URL")
START_SECONDS = 90


class Site:
    """A running server, and clients for it."""

    def __init__(self, url):
        self.url = url
        # Password checks are slow, so everyone signs in once, and at the same time.
        with ThreadPoolExecutor() as pool:
            clients = pool.map(self.sign_in, PEOPLE)
        self.signed_in = dict(zip(PEOPLE, clients, strict=True))

    def visitor(self):
        return Client(self.url)

    def api(self, token="personal"):
        return Client(self.url, TOKENS[token])

    def person(self, username):
        client = self.signed_in[username]
        assert client, f"{username} cannot sign in."
        return client

    def sign_in(self, username):
        """Return this person's client, or None if the sign-in is refused."""
        client = Client(self.url)
        if client.sign_in(username, PEOPLE[username]["password"]):
            return client
        return None


@contextmanager
def scratch_postgres_database():
    """Yield the URL of a new, empty database."""
    name = f"released_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRES_URL, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(POSTGRES_URL)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def empty_installation(folder):
    """Yield the environment variables of an installation that has no data yet."""
    environment = {}
    for name, value in os.environ.items():
        if not name.startswith(("DJANGO_", "WIZARD_", "DATABASE_URL", "EMAIL_URL")):
            environment[name] = value
    environment["WIZARD_DATA_DIR"] = str(folder)
    environment["WIZARD_WORKERS"] = "1"
    if POSTGRES_URL:
        with scratch_postgres_database() as url:
            yield environment | {"DATABASE_URL": url}
    else:
        yield environment


def read_dump(name):
    compressed = (FOLDER / name).read_bytes()
    return gzip.decompress(compressed).decode()


def load_sqlite_dump(folder):
    with closing(sqlite3.connect(folder / "wizard.sqlite3")) as connection:
        connection.executescript(read_dump("sqlite.sql.gz"))


def load_postgres_dump(url):
    dump = read_dump("postgresql.sql.gz")
    # These two lines are commands for psql, not SQL.
    statements = re.sub(r"^\\(un)?restrict \w+$", "", dump, flags=re.MULTILINE)
    with psycopg.connect(url) as connection:
        connection.execute(statements)


def wait_for_url(process, log):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        announcement = re.search(r"(http://127\.0\.0\.1:\d+)/\n", log.read_text())
        if announcement:
            return announcement[1]
        time.sleep(0.05)
    pytest.fail(f"The server did not start:\n{log.read_text()}")


@contextmanager
def running_server(folder, environment):
    """Run `serve`, which first applies every migration."""
    log = folder / "server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [COMMAND, "serve", "--port", "0"], env=environment, stdout=output, stderr=output
        )
    try:
        yield Site(wait_for_url(process, log))
    finally:
        process.terminate()
        process.wait(40)


@pytest.fixture(scope="package")
def upgraded_database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded-database")
    with empty_installation(folder) as environment:
        if POSTGRES_URL:
            load_postgres_dump(environment["DATABASE_URL"])
        else:
            load_sqlite_dump(folder)
        with running_server(folder, environment) as site:
            yield site


@pytest.fixture(scope="package")
def restored_backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("restored-backup")
    with empty_installation(folder) as environment:
        restore = [COMMAND, "restore", FOLDER / "wizard.backup.gz"]
        subprocess.run(restore, env=environment, check=True)
        with running_server(folder, environment) as site:
            yield site


@pytest.fixture(
    params=[
        pytest.param("upgraded_database", marks=pytest.mark.database),
        pytest.param("restored_backup", marks=pytest.mark.database),
    ]
)
def site(request):
    """Each way to bring old data along. The servers are shared, so a test may only add data."""
    return request.getfixturevalue(request.param)
