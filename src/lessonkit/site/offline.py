"""Search for a site that is opened from disk, where a page may fetch nothing."""

import json
from pathlib import Path

from lessonkit.site.search import INDEX

# A worker cannot start from a file, but it can from text that a script carries.
WORKER_SHIM = """Worker = class extends Worker {
  constructor() { super(URL.createObjectURL(new Blob([%s]))); }
};
"""


def make_search_work_from_disk(site: Path) -> None:
    for index in site.glob(f"**/{INDEX}"):
        script = f"var __index = {index.read_text(encoding='utf-8')}"
        index.with_suffix(".js").write_text(script, encoding="utf-8")
        index.unlink()
    (worker,) = site.glob("assets/javascripts/workers/search.*.js")
    shim = WORKER_SHIM % json.dumps(worker.read_text(encoding="utf-8"))
    (site / "assets/offline-worker.js").write_text(shim, encoding="utf-8")
