"""Print the home page's picture: a line that really learns, by gradient descent.

It is an SVG with a CSS animation, so it needs no script. site.css has its looks.
"""

import contextlib
from pathlib import Path

import jinja2
import numpy as np

from lessonkit.pages.includes import Translate, print_in_each_language
from mlsteps.loops import descend
from mlsteps.props.datasets import load_penguins

HERE = Path(__file__).resolve().parent
STEPS, LEARNING_RATE = 24, 0.15
START = (-0.3, -0.9)  # a poor line: its slope and intercept, in standard deviations


def learn() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Some penguins, standardized, and a row (w, b, RMSE in grams) for each step."""
    with contextlib.chdir(HERE.parent / "data"):
        penguins = load_penguins()[::4]
    flipper, mass = penguins["flipper_length_mm"], penguins["body_mass_g"]
    x, y = ((each - each.mean()) / each.std() for each in (flipper, mass))
    w, b, cost = descend(x, y, *START, LEARNING_RATE, STEPS)[2].T
    return x, y, np.column_stack([w, b, np.sqrt(2 * cost) * mass.std()])


def picture(language: str, translate: Translate) -> str:
    x, y, history = learn()
    source = (HERE / "learning_line.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True)
    drawn = template.render(_=translate, dots=np.c_[x, y], history=history)
    return " ".join(drawn.split())


if __name__ == "__main__":
    print_in_each_language(__file__, picture)
