import re

import pytest

from tools.reference import DOCS, pages
from wizard.core.findings import CODES

ROOT = DOCS.parent


@pytest.mark.parametrize("name", pages())
def test_generated_pages_are_current(name):
    assert (DOCS / name).read_text("utf-8") == pages()[name], "Run `make docs`."


def test_every_code_in_the_source_is_documented():
    source = "".join(path.read_text() for path in (ROOT / "wizard").rglob("*.py"))
    call = r"(?:Problem|ParseError|refusal)\(\s*|Finding\(\s*[^,()]+,\s*|code="
    used = set(re.findall(rf'(?:{call})"([a-z-]+)"', source))
    assert len(used) > 15
    assert used <= CODES.keys()


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS.glob("*.md")], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
