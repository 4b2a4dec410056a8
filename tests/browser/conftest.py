import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import Wizard
from tools.browser import launch
from tools.server import served

# A plain-HTTP name for loopback, where the browser withholds the clipboard API.
INTRANET = "wizard.test"


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("server"), WIZARD_ALLOWED_HOSTS=INTRANET) as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(
            playwright, f"--host-resolver-rules=MAP {INTRANET} 127.0.0.1", "--no-proxy-server"
        )


@pytest.fixture
def open_wizard(browser, server):
    """Opens a browser of its own. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def opener(url=server.url, **options):
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        context.set_default_timeout(15_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        return Wizard(page, url)

    yield opener
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def wizard(open_wizard):
    return open_wizard()
