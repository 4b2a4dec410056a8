"""The limit for each kind of input. docs/limits.md states them for users.

Together they bound what one request can cost, which the `cost` trial of `make stress` measures.
Run that trial after raising one.
"""

from wizard.core.messages import Message, Text

KIB = 1024
MIB = 1024 * KIB

# A request. A form's page holds a document up to four times: opened, baseline, edit and field.
MAX_REQUEST_BYTES = 10 * MIB
MAX_ENCODED_FORM_BYTES = 24 * MIB  # before its %XX escapes are read
MAX_UPLOAD_BYTES = 20 * MIB  # a multipart form with its files, which may be a dump
MAX_ACCOUNT_FIELD_LENGTH = 10_000  # a name or a password, before the form's own checks
MAX_FORM_FIELDS = 3000
MAX_UPLOAD_FIELDS = 300  # a multipart form's fields cost far more each
MAX_UPLOAD_FILES = 250  # each is one of those fields
MAX_DRAFT_BYTES = 6 * MIB
MAX_EMOJI_DRAFT_BYTES = 3584 * KIB  # with one emoji in it, Python takes 4 bytes for each character
MAX_JSON_BODY_BYTES = 8704 * KIB
MAX_KEYS_IN_REQUEST = 260_000

# A file, whether it is uploaded, pasted into a field or named on the command line.
MAX_FILE_BYTES = 4 * MIB
MAX_KEYS_IN_FILE = 120_000
MAX_TASKS_IN_FILE = 100
MAX_SETTINGS_IN_FILE = 10_000  # the keys of all its tasks, without those in lists of tables
MAX_LIST_KEYS_IN_FILE = 170_000  # the script for a change of the largest list holds it twice
MAX_DEPTH = 32

# One import of several files. A proxy usually waits 60 seconds for the answer.
MAX_IMPORTED_TASKS = 500
MAX_IMPORT_SECONDS = 40

# A task, and one of its documents. A list of tables may have as many keys as a file.
MAX_TASK_BYTES = 1536 * KIB
MAX_KEYS = 5000
# A list of tables. With plain entries, about 27,000 tables fill the 1 MiB that the vendor takes.
MAX_LISTED_OBJECTS = 30_000  # databases count too
MAX_LISTED_DATABASES = 5000
MAX_UNDONE_OBJECTS = 10_000  # that a change removes, adds or alters, if it is to have an undo

# The source's list: the dump or the query's result that is read, and what is kept of it.
MAX_SOURCE_FILE_BYTES = 16 * MIB
MAX_NAME_LIST_BYTES = 1 * MIB
MAX_LISTING_STEPS = 275_000  # a step is one row, and a table costs a few more
MAX_DUMP_STEPS = 540_000  # a step is about one word that is read, and not jumped over
MAX_DUMP_SIGNS = 3_000_000  # quotes, brackets, dashes and line ends
MAX_SOURCE_OBJECTS = 20_000  # databases count too
MAX_SOURCE_COLUMNS = 250_000
MAX_TABLE_COLUMNS = 4096
MAX_SOURCE_NAME_LENGTH = 255
MAX_PACKED_SOURCE_BYTES = 1 * MIB

# One value.
MAX_ROWS = 10_000
MAX_LIST_BYTES = 512 * KIB
MAX_SCRIPT_BYTES = 512 * KIB
MAX_SCRIPT_LINES = 40_000
MAX_LINE_BYTES = 64 * KIB
MAX_PATTERN_BYTES = 16 * KIB
MAX_WORD_BYTES = 1 * KIB  # a choice, a number or a time

MAX_LINK_LENGTH = 2000


def size_in_words(size: int) -> Text:
    """Return a limit in bytes as people write it, such as "4 MiB"."""
    if size >= MIB:
        return Message("{number} MiB", number=f"{size / MIB:g}")
    return Message("{number} KiB", number=size // KIB)


def is_larger(text: str, limit: int) -> bool:
    """Return whether `text` takes more than `limit` bytes in UTF-8."""
    if len(text) > limit:
        return True
    if text.isascii():
        return False
    return len(text.encode(errors="replace")) > limit
