import functools
import re
import threading

import pytest

from lessonkit.export.chromium import MISSING, chromium, find_chromium
from mlsteps.tools.serve import Handler, Server

SUB_PATH = "/some/course/"


class UnderSubPath(Handler):
    def translate_path(self, path):
        # With no SITE_URL, the 404 page has to assume that the site is at the root.
        asker = self.headers.get("Referer", SUB_PATH)
        for_404 = asker.endswith("404.html") or SUB_PATH not in asker
        inside = path.startswith(SUB_PATH) or for_404
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "none")


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip(f"Browser tests are skipped. {MISSING}")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def base(site):
    """The site's address. It is under a sub-path, where a wrong link shows."""
    handler = functools.partial(UnderSubPath, directory=site)
    with Server(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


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
def play(visit):
    """Opens a page, and returns its playground once that is live."""

    def play(path, **options):
        box = visit(path, **options).locator(".playground")
        box.locator(".live").wait_for()
        box.scroll_into_view_if_needed()
        return box

    return play
