"""When each task was read from the service, so that an older file never replaces a newer one."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from wizard.core.as_it_runs import as_it_runs, is_kept_as_it_runs, time_of_reading
from wizard.core.limits import MAX_FILE_BYTES, MAX_IMPORT_SECONDS
from wizard.core.readers.opened import OpenError
from wizard.library.importing.finding import first_key
from wizard.library.importing.models import LastPull
from wizard.library.models import Configuration
from wizard.operations.opening import open_file

MAX_SURVEY_SECONDS = MAX_IMPORT_SECONDS / 4  # the rest is for saving


class Pull(NamedTuple):
    read_at: datetime
    upload: UploadedFile


def newest_pulls(uploads: Sequence[UploadedFile]) -> dict[str, Pull]:
    """Return the newest file of each running task, by the task's `first_key`.

    Nothing else is kept of the files, since all of them opened at once would fill the memory.
    """
    newest: dict[str, Pull] = {}
    deadline = time.monotonic() + MAX_SURVEY_SECONDS
    for upload in uploads:
        if time.monotonic() > deadline:
            break
        for key, read_at in _times_in(upload).items():
            if key not in newest or read_at > newest[key].read_at:
                newest[key] = Pull(read_at, upload)
    return newest


def _times_in(upload: UploadedFile) -> dict[str, datetime]:
    data = upload.read(MAX_FILE_BYTES + 1)
    upload.seek(0)
    try:
        tasks = open_file(data)
    except OpenError:  # its own line of the result says why
        return {}
    times = {}
    for opened in tasks:
        read_at = time_of_reading(opened)
        if read_at and is_kept_as_it_runs(task := as_it_runs(opened)):
            times[first_key(task)] = read_at
    return times


def last_pull_of(configuration: Configuration) -> datetime | None:
    pulls = LastPull.objects.filter(configuration=configuration)
    return pulls.values_list("read_at", flat=True).first()


def remember_pull(configuration: Configuration, read_at: datetime) -> None:
    """Record that the configuration has what the task had at that time. It only moves forward."""
    read_at = min(read_at, timezone.now())  # a clock that is ahead must not block later files
    LastPull.objects.get_or_create(configuration=configuration, defaults={"read_at": read_at})
    earlier = LastPull.objects.filter(configuration=configuration, read_at__lt=read_at)
    earlier.update(read_at=read_at)


def in_words(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S UTC")
