"""matplotlib in a real browser, beside the compiled matplotlib of the build."""

import json
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from lessonkit.browser.packing import needed, pyodide_files, unzipped
from lessonkit.browser.sources import download_pyodide, download_wheels
from lessonkit.export.archive import zipped
from lessonkit.export.chromium import QUIET, find_chromium
from lessonkit.project import FIGURE_FONT, Project
from lessonkit.running import svg
from lessonkit.running.dark import dark_svg
from mlsteps.tools.serve import site_application
from mlsteps.tools.translation import look_up
from tests.oracles import ROOT
from tests.serving import serving

PHOTO = ROOT / "data/summer_palace.png"
LABELS = {"Cost": "代价", "Step #": "第 # 步", "cat": "猫", "Slope $w$": "斜率 $w$"}
START = """
import matplotlib.pyplot as plt, numpy as np
rng, x = np.random.default_rng(0), np.linspace(0.1, 9, 200)
W, B = np.meshgrid(x[::5] - 4, x[::5] - 4)
J = W**2 + W * B + B**2
"""
EDITS = {
    "hist": "plt.hist(rng.normal(size=500), 20, edgecolor='k'); plt.ylabel('Cost')",
    "bar": "plt.bar_label(plt.bar(['cat', 'dog'], [2, 3], yerr=0.2, hatch='/'))",
    "legend": """
for k in (1, 2):
    plt.plot(x, np.sqrt(k * x), label=f'Step {k}')
plt.scatter(x[::9], 4 - x[::9] / 9, marker='x', label='Cost')
plt.legend()""",
    "fill_between": "plt.fill_between(x, np.sin(x), where=x % 3 > 1); plt.grid()",
    "log axes": "plt.loglog(x, np.exp(x) - 9, '.-'); plt.xlabel('Slope $w$')",
    "subplots": """
fig, axes = plt.subplots(2, 2, sharex=True, width_ratios=[2, 1])
axes[0, 0].boxplot(rng.normal(size=(50, 3)))
axes[1, 0].twinx().step(x[::20], x[::20])
axes[1, 1].quiver(W[::9, ::9], B[::9, ::9])
fig.suptitle('Cost')""",
    "formulas": r"""
plt.title(r'$J(\theta) = \frac{1}{2m} \sum_{i=1}^m (\hat{y}^{(i)} - y)^2$')
plt.text(0.1, 0.5, r'$\sqrt{\alpha} \left( \frac{\partial J}{\mathbf{w}} \right)$')""",
    "contours": """
plt.colorbar(plt.contourf(W, B, J, alpha=0.4))
plt.clabel(plt.contour(W, B, J, [2, 9, 20], colors='k'))""",
    "surface": """
ax = plt.axes(projection='3d', zlabel='Cost')
plt.colorbar(ax.plot_surface(W, B, J, cmap='viridis', rstride=3, cstride=3))""",
    "digits": """
for ax in plt.subplots(2, 4)[1].flat:
    ax.imshow(rng.integers(0, 17, (8, 8)), cmap='gray_r')
    ax.axis('off')""",
    "table of counts": """
plt.colorbar(plt.imshow([[90, 4], [7, 60]], cmap='Blues'))
plt.text(0, 0, '90', color='white'); plt.text(1, 0, '4'); plt.title('Cost')""",
    "photograph": "plt.imshow(plt.imread('photo.png'))",
    "arrows and patches": """
plt.gca().add_patch(plt.Circle((0.3, 0.3), 0.2, fill=False))
arrow = dict(arrowstyle='->', connectionstyle='arc3,rad=0.3')
plt.annotate('Cost', (0.3, 0.5), (0.7, 0.8), arrowprops=arrow, bbox=dict(fc='w'))
plt.annotate('cat', (0.5, 0.3), (0.8, 0.1), arrowprops={})""",
    "pie": "plt.pie([1, 2, 3], labels=['cat', 'dog', 'Cost'])",
    "divergence": "plt.plot(x, (-9.0) ** np.arange(200)); plt.axis([0, 1, -99, 99])",
    "sound": "t = np.linspace(0, 9, 40_000); plt.plot(t, np.sin(t) * np.sin(900 * t))",
}
CALL = """async ([name, request, matplotlib]) => {
  const at = (path) => new URL(`assets/${path}`, location.href).href;
  const { callPython } = await import(at("js/python/client.js"));
  return callPython(at("runtime/files.json"), name, request, { matplotlib });
}"""
# The share of the painted pixels that differ visibly.
DIFFERENCE = """async (pictures) => {
  const [a, b] = await Promise.all(pictures.map(async (svg) => {
    const image = new Image();
    image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    await image.decode();
    const pen = new OffscreenCanvas(500, 350).getContext("2d");
    pen.fillStyle = "white";
    pen.fillRect(0, 0, 500, 350);
    pen.drawImage(image, 0, 0, 500, 350);
    return pen.getImageData(0, 0, 500, 350).data;
  }));
  const count = (test) => a.filter(test).length;
  return count((v, i) => Math.abs(v - b[i]) > 32) / count((v) => v < 255);
}"""


@pytest.fixture(scope="module")
def runtime(site):
    if not (site / "assets/runtime/files.json").is_file():
        pytest.skip("This site was built without Python.")
    return site / "assets/runtime"


@pytest.fixture(scope="module")
def page(runtime, browser, base):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(base)
        run(page, f"open('photo.png', 'wb').write({PHOTO.read_bytes()!r})")
        yield page


def run(page, code):
    """The figures that the code draws. A warning or a logged complaint is an error."""
    program = f"""
import contextlib, io, warnings, page_figures
with warnings.catch_warnings(action="error", category=UserWarning):
    with contextlib.redirect_stderr(io.StringIO()) as complaints:
        page_figures.reset_style()
        try:
            exec({START + code!r}, {{}})
            result = page_figures.take_figures({LABELS!r})
        except Exception as error:
            result = repr(error)
            page_figures.plt.close("all")
result = complaints.getvalue() or result
"""
    expression = f"exec({program!r}, names := {{}}) or names['result']"
    return page.evaluate(CALL, ["builtins.eval", expression, True])


def built(code):
    def translate(text):
        return (look_up(LABELS, text) or [text])[-1]

    with plt.rc_context():
        plt.close("all")
        svg.use_course_style(FIGURE_FONT)
        plt.switch_backend("svg")
        exec(START + code.replace("'photo.png'", repr(str(PHOTO))), {})
        (picture,) = svg.in_languages(plt.gcf(), [translate])
        plt.close("all")
    return picture


@pytest.mark.parametrize("name", EDITS)
def test_the_page_draws_what_the_build_draws(page, name):
    figures, expected = run(page, EDITS[name]), built(EDITS[name])
    assert isinstance(figures, list), figures
    (figure,) = figures
    assert (figure["width"], figure["height"]) == (374, 259)
    assert page.evaluate(DIFFERENCE, [figure["light"], expected]) < 0.01
    assert page.evaluate(DIFFERENCE, [figure["dark"], dark_svg(expected)]) < 0.01


def test_the_comparison_notices_one_changed_label(page):
    pictures = [built(f"plt.xlabel('{label}')") for label in ("Cost", "cat")]
    assert page.evaluate(DIFFERENCE, pictures) > 0.01


@pytest.mark.parametrize(
    "code",
    [
        "plt.imshow(J); plt.colorbar(); plt.tight_layout()",
        "plt.imshow(J); plt.colorbar(); plt.subplots_adjust(left=0.3)",
        "plt.imshow(J); plt.colorbar(); plt.savefig('a.svg', bbox_inches='tight')",
        "plt.imsave('a.png', J); plt.imshow(plt.imread('a.png'))",
        "plt.style.use('default'); plt.title('代价 $x^2$'); plt.tight_layout()",
        "plt.style.use('ggplot'); plt.title('Größe', weight='bold', style='italic')",
        "plt.title('Größe $w$')",
        "plt.rcParams['font.family'] = 'SimHei'; plt.title('代价')",
        "plt.rcParams['mathtext.fontset'] = 'cm'; plt.title('$x^2 + 1$')",
        "plt.plot(np.arange('2020-01', '2020-05', dtype='datetime64[D]'), x[:121])",
        "plt.subplot(projection='polar').plot(x, x)",
        "plt.violinplot(J[:, :3]); plt.hexbin(x, x); plt.pcolormesh(J)",
    ],
)
def test_other_habits_draw_without_complaint(page, code):
    figures = run(page, code)
    assert isinstance(figures, list) and len(figures) == 1, figures


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("plt.plot(x); plt.savefig('a.png')", "only as SVG"),
        ("plt.plot(x); plt.savefig('a.pdf')", "only as SVG"),
        ("plt.triplot(x, x**2)", "does not work in the page"),
        ("plt.title('\\alpha')", "missing from font"),
    ],
)
def test_what_cannot_be_done_says_so(page, code, words):
    assert words in run(page, code)


@pytest.mark.parametrize("label", ["鸢尾", "鸢 $w$", "$w_{鸢}$", "한鸢 <&>"])
def test_the_browser_draws_a_character_that_the_fonts_lack(page, label):
    def drawn(text):
        figures = run(page, f"plt.axis('off'); plt.text(0, 0.5, {text!r}, size=60)")
        assert isinstance(figures, list), figures
        return figures[0]["light"]

    picture = drawn(label)
    assert ">鸢</text>" in picture
    assert page.evaluate(DIFFERENCE, [picture, picture.replace("鸢", "")]) > 0.05


def test_a_formula_may_hold_chinese(page):
    (figure,) = run(page, "plt.title('$w_{价格}$')")
    assert "<text" not in figure["light"]  # the course's font has both


def test_matplotlib_waits_for_a_figure_and_later_pages_fetch_nothing(
    runtime, browser, site, tmp_path
):
    asked, answer = [], site_application(site)

    def application(request, respond):
        asked.append(request["PATH_INFO"])
        return answer(request, respond)

    def fetched_for(with_matplotlib):
        page.goto(base)
        asked.clear()
        assert page.evaluate(CALL, ["builtins.len", "ab", with_matplotlib]) == 2
        return {Path(p).name for p in asked if "/runtime/" in p}

    # A profile on disk, as a reader has: a private window stores no large files.
    launch = browser.browser_type.launch_persistent_context
    with (
        serving(application) as base,
        launch(tmp_path, executable_path=find_chromium(), args=QUIET) as context,
    ):
        page = context.new_page()
        first, second = fetched_for(False), fetched_for(True)
    assert "numpy.zip" in first and "matplotlib.zip" not in first
    assert second == {"files.json", "matplotlib.zip", "matplotlib-style.zip"}


def test_figures_and_bytecode_add_under_5_mb(runtime):
    """To what NumPy alone needs, from source, as its makers publish it."""
    sizes = json.loads((runtime / "files.json").read_text())
    names = ["python_stdlib.zip", "numpy.zip", "matplotlib.zip", "matplotlib-style.zip"]
    project = Project(ROOT)
    library = pyodide_files(download_pyodide(project))["python_stdlib.zip"]
    numpy = zipped(needed(unzipped(download_wheels(project)["numpy"])))
    assert sum(sizes[name][0] for name in names) - len(library) - len(numpy) < 5e6
