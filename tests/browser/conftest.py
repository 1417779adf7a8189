import re

import pytest

from lessonkit.export.chromium import MISSING, chromium, find_chromium
from mlsteps.tools.serve import site_application
from tests.browser.engines import ENGINES
from tests.serving import serving

SUB_PATH = "/some/course/"


def under_sub_path(site):
    inside, at_root = site_application(site, SUB_PATH), site_application(site)

    def application(request, respond):
        # With no SITE_URL, the 404 page has to assume that the site is at the root.
        asker = request.get("HTTP_REFERER", SUB_PATH)
        for_404 = asker.endswith("404.html") or SUB_PATH not in asker
        is_outside = not request["PATH_INFO"].startswith(SUB_PATH)
        return (at_root if for_404 and is_outside else inside)(request, respond)

    return application


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip(f"Browser tests are skipped. {MISSING}")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def base(site):
    """The site's address. It is under a sub-path, where a wrong link shows."""
    with serving(under_sub_path(site)) as address:
        yield address + SUB_PATH


@pytest.fixture
def visit(browser, base):
    """Opens a page for a new reader, with Playwright's context options.

    Any script error, failed request or request to another host fails the test.
    """
    contexts, faults = [], []

    def on_request(route):
        faults.append(f"another host: {route.request.url}")
        route.abort()

    def visit(path, before="", **options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.add_init_script(before)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), on_request)
        context.on("weberror", lambda event: faults.append(str(event.error)))
        context.on("response", lambda r: r.status >= 400 and faults.append(r.url))
        page = context.new_page()
        page.goto(path if "://" in path else base + path)
        return page

    visit.faults = faults
    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def runtime(site):
    if not (site / "assets/runtime/files.json").is_file():
        pytest.skip("The site was built without Python for the browser: it needs npm")


@pytest.fixture(params=ENGINES)
def other_browser(request, base, tmp_path):
    """Firefox, and then WebKit, for a new reader: see engines.py."""
    with ENGINES[request.param](base, tmp_path) as driver:
        yield driver


@pytest.fixture
def play(visit):
    """Opens a page, and returns its playground once that is live."""

    def play(path, **options):
        box = visit(path, **options).locator(".playground")
        box.locator(".live").wait_for()
        box.scroll_into_view_if_needed()
        return box

    return play
