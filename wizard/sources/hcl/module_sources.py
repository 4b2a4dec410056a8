"""Finds the calls of local modules in a text, without parsing it."""

import re

LOCAL_STARTS = ("./", "../")
# In HCL or in JSON. Other blocks have a source too, so this may find too much.
LOCAL_SOURCE = re.compile(r'source"?+[ \t]*+[=:][ \t]*+"(\.\.?+/[^"\n\0]{0,1000}+)"')


def local_sources_in(text: str) -> list[str]:
    return list(dict.fromkeys(LOCAL_SOURCE.findall(text))) if "module" in text else []
