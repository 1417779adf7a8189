"""Run in Pyodide at the build: does what lessons do, and saves the bytecode it took.

Compiling is most of the wait for a first figure. What is not imported here still works
in the page, from its source.
"""

import importlib
import io
import marshal
import site
import sys
import zipfile
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from types import CodeType
from typing import Any

LIBRARY, PACKAGES = "/lib/python314.zip", site.getsitepackages()[0]
WITHOUT_DOCSTRINGS = tuple(
    f"{PACKAGES}/{name}/"
    for name in ("matplotlib", "mpl_toolkits", "pyparsing", "dateutil", "packaging")
)
ALSO_USED = """
    argparse ast csv difflib gettext json pkgutil random runpy
    timeit tokenize tomllib traceback wave encodings.utf_8_sig
    numpy.random numpy.fft numpy.typing numpy.rec numpy.char
"""


def draw_something() -> None:
    importlib.import_module("lessonkit.browser.stand_ins").install()
    import matplotlib.pyplot as plt

    plt.switch_backend("svg")
    figure, ax = plt.subplots(layout="constrained")
    ax.contour([[0, 1], [1, 2]])
    ax.axis("off")  # no font is set up here
    figure.savefig(io.StringIO(), format="svg")


def main() -> None:
    zipfile.ZipFile("/in.zip").extractall(PACKAGES)
    # Python compiles a zipped module twice over, so the rest come from a folder.
    zipfile.ZipFile(LIBRARY).extractall("/library")
    sys.path.insert(0, "/library")
    compiled: dict[str, CodeType] = {}

    def compile_once(_: Any, source: Any, path: str, **__: Any) -> CodeType:
        name = path.replace("/library/", f"{LIBRARY}/")
        # matplotlib's docstrings are a sixth of its download, and slow to fill in.
        level = 2 * name.startswith(WITHOUT_DOCSTRINGS)
        compiled[name] = compile(
            source, name, "exec", dont_inherit=True, optimize=level
        )
        return compiled[name]

    SourceFileLoader.source_to_code = compile_once  # type: ignore[method-assign, assignment]
    draw_something()
    for name in ALSO_USED.split():
        importlib.import_module(name)
    with zipfile.ZipFile(LIBRARY) as library:
        for module in list(sys.modules.values()):
            path = getattr(getattr(module, "__spec__", None), "origin", None) or ""
            if path.startswith(LIBRARY):
                compile_once(None, library.read(path.removeprefix(f"{LIBRARY}/")), path)
    with zipfile.ZipFile("/out.zip", "w") as out:
        for path, code in compiled.items():
            name = path.removeprefix(f"{LIBRARY}/").removeprefix(f"{PACKAGES}/")
            out.writestr(name, MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


if __name__ == "__main__":
    main()
