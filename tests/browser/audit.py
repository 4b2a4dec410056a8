from axe_playwright_python.sync_playwright import Axe


def audit(page):
    """With everything unfolded, axe finds nothing and nothing sticks out sideways."""
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    found = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"][:200]) for each in found] == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
