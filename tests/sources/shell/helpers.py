"""Reads a script as the wizard does, and runs it in bash with a stub in place of the CLI."""

import os
import subprocess

from wizard.sources import shell
from wizard.sources.files import Location, Repository, SourceFile
from wizard.sources.plain import PlainWriter
from wizard.vendors.dts.readers import SOUGHT

CALL = "aliyun dts ConfigureDtsJob"
# It writes down the value of --Reserve, or the content of --Reserve-FILE.
STUB = """#!/bin/bash
while (($#)); do
  case $1 in
    --Reserve) printf '%s\\0' "$2" ;;
    --Reserve=*) printf '%s\\0' "${1#*=}" ;;
    --Reserve-FILE) cat "$2"; printf '\\0' ;;
  esac
  shift
done >>"$SENT"
"""


def read(script, folder=None, name="job.sh"):
    location = Location(folder / name, Repository(folder)) if folder else None
    return shell.read(SourceFile(script, location), SOUGHT)


def only_block(script, folder=None):
    (block,) = read(script, folder).blocks
    return block


def options_of(block):
    return PlainWriter().plain(block.arguments)


def options_in(script, folder=None):
    return options_of(only_block(script, folder))


def reserves_in(script, folder=None):
    return [options_of(block)["Reserve"] for block in read(script, folder).blocks]


def reserves_sent_by_bash(script, folder):
    stub = folder / "aliyun"
    stub.write_text(STUB)
    stub.chmod(0o755)
    sent = folder / "sent"
    sent.write_bytes(b"")
    (folder / "job.sh").write_text(script, encoding="utf-8")
    environment = {"PATH": f"{folder}:{os.defpath}", "SENT": str(sent), "LC_ALL": "C.UTF-8"}
    command = ["bash", str(folder / "job.sh")]
    subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, check=False)
    return sent.read_bytes().decode().split("\0")[:-1]


def place_of(needle, script):
    """Return the line and the column at which `needle` first stands."""
    before = script[: script.index(needle)]
    return before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1
