import pytest

from tests.browser.driver import CHROMIUM, Visitor, chromium, serve


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    with serve() as (address, _):
        yield address


@pytest.fixture
def visit(browser, server):
    """visit("/fit?sample=multiple", dark=True) gives a new Visitor, once that page has settled."""
    visitors = []

    def visit(path="/", **options):
        visitors.append(Visitor(browser, server, **options))
        return visitors[-1].open(path)

    yield visit
    for visitor in visitors:
        visitor.context.close()
