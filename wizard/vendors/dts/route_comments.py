"""A comment such as `# replication-wizard: --source sls` gives facts that a call's fields lack."""

import re
from collections.abc import Iterable, Mapping

START = "replication-wizard:"
MAX_LENGTH = 500
MAX_FACTS = 20  # more than any route has
# An option of the command line, with its value unless it is a flag.
OPTION = re.compile(r"--([\w-]++)(?:(?:=| ++)(?!--)(\S++))?")


def comment_for(facts: Mapping[str, str]) -> str:
    options = [
        f"--{name}" if value == "true" else f"--{name} {value}" for name, value in facts.items()
    ]
    return " ".join([START, *options]) if options else ""


def facts_in_comments(comments: Iterable[str]) -> dict[str, str]:
    facts = {}
    for comment in comments:
        if comment.strip().startswith(START):
            for name, value in OPTION.findall(comment[:MAX_LENGTH]):
                facts[name] = value or "true"
                if len(facts) == MAX_FACTS:
                    return facts
    return facts
