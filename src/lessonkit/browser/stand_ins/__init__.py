"""Python in the place of what matplotlib needs compiled, which no browser wheel has.

These modules follow matplotlib's private interface, so they fit only the release that
`sources.py` pins, and they cover what its SVG backend needs. Delete this folder when
matplotlib publishes a wheel for Pyodide.
"""

import sys
from types import ModuleType
from typing import Any

from lessonkit.browser.stand_ins import fonts, images, paths, png, solver
from lessonkit.browser.stand_ins.absent import absent


def module(name: str, **members: Any) -> ModuleType:
    sys.modules[name] = made = ModuleType(name)
    vars(made).update(members)
    return made


def install() -> None:
    """Call this before matplotlib is imported."""
    sys.modules["kiwisolver"] = solver
    sys.modules["matplotlib._image"] = images
    sys.modules["matplotlib._path"] = paths
    sys.modules["matplotlib.ft2font"] = fonts
    module("matplotlib._c_internal_utils", display_is_valid=lambda: False)
    triangles = absent("Plotting on a mesh of triangles")
    module("matplotlib._qhull", delaunay=triangles)
    module("matplotlib._tri", Triangulation=triangles, TriContourGenerator=triangles)
    module("matplotlib.backends._backend_agg", RendererAgg=absent("The Agg backend"))
    module("fontTools", agl=module("fontTools.agl"))  # imported for LaTeX alone
    module(
        "PIL",
        features=module("PIL.features"),
        Image=module(
            "PIL.Image",
            Image=png.Image,
            fromarray=png.Image,
            frombuffer=png.from_buffer,
            open=png.PngImageFile,
        ),
        PngImagePlugin=module(
            "PIL.PngImagePlugin", PngImageFile=png.PngImageFile, PngInfo=png.PngInfo
        ),
    )

    from matplotlib.backends.backend_mixed import MixedModeRenderer

    from lessonkit.browser.stand_ins import browser_text  # which imports matplotlib

    browser_text.install()
    # What asks to be drawn as pixels, as a colour bar does, is drawn as shapes.
    for name in ("start_rasterizing", "stop_rasterizing"):
        setattr(MixedModeRenderer, name, lambda _: None)
