"""A first visit on a slow phone, and the playgrounds' redraws."""

import collections
import contextlib
import functools
import gzip
import itertools
import re
import shutil
import threading
from collections.abc import Iterator
from http.server import SimpleHTTPRequestHandler
from http.server import ThreadingHTTPServer as Server
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser

from benchmarks.measure import ROOT, Row, run
from benchmarks.sites import Site

LESSONS = ["what-is-ml", "cost-function", "vectorization", "k-means"]
VISITS = 3  # to each, of which the median counts
# Lighthouse's phone: slow 4G, and a processor four times slower.
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 94_000,
}
WATCH_PAINT = """new PerformanceObserver((list) => {
  window.paint = list.getEntries().at(-1).startTime;
}).observe({ type: "largest-contentful-paint", buffered: true })"""
CDN = re.compile(r"https://cdn\.jsdelivr\.net/npm/mathjax@4[^/]*/")
REDRAWS = """() => {
  const live = document.querySelector(".live");
  const slider = live.querySelector("input[type=range]");
  const handle = live.querySelector(".handle");
  const step = [...live.querySelectorAll("button")].find((b) => b.innerText === "Step");
  const key = (i) => ({ key: i % 40 < 20 ? "ArrowUp" : "ArrowDown" });
  const moves = [
    slider && ((i) => {
      slider.value = +slider.min + ((slider.max - slider.min) * (i % 40)) / 39;
      slider.dispatchEvent(new Event("input"));
    }),
    handle && ((i) => handle.dispatchEvent(new KeyboardEvent("keydown", key(i)))),
    step && (() => step.click()),
  ].filter(Boolean);
  return (async () => {
    const slowest = [];
    for (const move of moves) {
      const times = [];
      for (let i = 0; i < 100; i++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        move(i);
        live.getBoundingClientRect();
        times.push(performance.now() - start);
      }
      slowest.push(times.sort((a, b) => a - b)[94]);
    }
    return Math.max(...slowest);
  })();
}"""


@functools.cache
def compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes())


class Gzipping(SimpleHTTPRequestHandler):
    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # the browser has left the page
            super().handle()

    def log_message(self, *details: object) -> None:
        pass

    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        body = compressed(path) if path.is_file() else b""
        self.server.sent += len(body) * (path.suffix != ".wav")
        self.send_response(200 if body else 404)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextlib.contextmanager
def hosted(site: Site) -> Iterator[Server]:
    handler = functools.partial(Gzipping, directory=site.folder / "site")
    with Server(("127.0.0.1", 0), handler) as server:
        server.sent = 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def host_mathjax_locally(site: Site) -> None:
    """Its files are counted, but the peer is spared the second connection."""
    built = site.folder / "site"
    run(shutil.which("npm") or "npm", "install", "--prefix", built, "mathjax@4")
    fonts = (
        '<script>MathJax.loader = {paths: {fonts: "/node_modules/@mathjax"}}</script>'
    )
    for page in built.glob("en/*.html"):
        html = CDN.sub("/node_modules/mathjax/", page.read_text(encoding="utf-8"))
        page.write_text(html.replace("</head>", f"{fonts}</head>"), encoding="utf-8")


def first_visit(
    browser: Browser, site: Site, server: Server, slug: str
) -> tuple[float, float]:
    """Kilobytes with every figure loaded, and seconds to the largest paint."""
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        context.add_init_script(WATCH_PAINT)
        page, server.sent = context.new_page(), 0
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.setBlockedURLs", {"urls": ["https://*"]})
        session.send("Network.emulateNetworkConditions", NETWORK)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        url = f"http://127.0.0.1:{server.server_port}/{site.page.format(slug)}"
        page.goto(url, wait_until="networkidle", timeout=120_000)
        paint = page.evaluate("paint") / 1000
        page.evaluate(
            "for (i of document.images) if (i.checkVisibility()) i.loading = 'eager'"
        )
        page.wait_for_timeout(2000)
        return server.sent / 1000, paint


def visit_rows(browser: Browser, ours: Site, peers: list[Site]) -> Iterator[Row]:
    """The sites take turns, so that a slow spell of the machine falls on them all."""
    sites, visits = [ours, *peers], collections.defaultdict(list)
    host_mathjax_locally(next(site for site in peers if site.name == "Sphinx"))
    for _, slug, site in itertools.product(range(VISITS), LESSONS, sites):
        with hosted(site) as server:
            visits[site.name, slug].append(first_visit(browser, site, server, slug))
    means = {
        site.name: np.median([visits[site.name, slug] for slug in LESSONS], 1).mean(0)
        for site in sites
    }
    for i, (work, unit) in enumerate([("First visit", "KB"), ("Largest paint", "s")]):
        for peer in peers:
            yield Row(
                work, means[ours.name][i], unit, means[peer.name][i], peer.name, "2x"
            )


def redraw_rows(browser: Browser, ours: Site) -> Iterator[Row]:
    pages = sorted((ROOT / "docs/en").glob("*.md"))
    with hosted(ours) as server, browser.new_page() as page:
        for slug in (p.stem for p in pages if b"{{ playground" in p.read_bytes()):
            page.goto(f"http://127.0.0.1:{server.server_port}/en/{slug}/")
            page.locator(".live").scroll_into_view_if_needed()
            page.wait_for_timeout(1000)  # for the page's own loading to end
            time = page.evaluate(REDRAWS)
            if time > 0:  # the digit pad has no slider, handle or Step button
                yield Row(f"Redraw, `{slug}`", time, "ms", target="under 8 ms")
