"""Collect the figures that a block draws."""

import contextlib
from collections.abc import Iterator
from typing import Any

from mlsteps.tools.check.guard import replaced

MAX_FIGURES = 12  # from one block


class Easel:
    """Make one only once the page has loaded matplotlib."""

    def __init__(self, labels: dict[str, str]) -> None:
        import matplotlib.pyplot as plt
        import page_figures  # it comes with the browser's matplotlib

        self.plt: Any = plt
        self.take, self.labels = page_figures.take_figures, labels

    def settings(self) -> dict[str, Any]:
        return dict(self.plt.rcParams)

    def has_open_figure(self) -> bool:
        return bool(self.plt.get_fignums())

    @contextlib.contextmanager
    def collecting(
        self, settings: dict[str, Any], figures: list[dict] | None
    ) -> Iterator[None]:
        """Each `plt.show()` adds to the list. With no list, nothing is rendered."""

        def show(*arguments: Any, **options: Any) -> None:
            room = 0 if figures is None else MAX_FIGURES - len(figures)
            for number in self.plt.get_fignums()[room:]:
                self.plt.close(number)
            if figures is not None:
                figures.extend(self.take(self.labels))

        with self.plt.rc_context(settings), replaced(self.plt, "show", show):
            try:
                yield
                show()  # as in a notebook, a forgotten `plt.show()` does no harm
            finally:
                self.plt.close("all")
