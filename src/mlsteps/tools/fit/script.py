"""A stand-alone program for a reader's table, made of the lessons' own functions."""

import csv
import inspect
import string
from collections.abc import Callable
from typing import TextIO

from mlsteps import condensing, descent, linear, preparation
from mlsteps.tools.language import _
from mlsteps.tools.translation import translate_remarks

MANY_ROWS = 2000  # above this, the program condenses them first

PROGRAM = string.Template('''\
"""$title"""

from collections.abc import Callable
from pathlib import Path

import numpy as np

DATA = Path(__file__).with_name($data)
FEATURES = $features

Vector = Matrix = np.ndarray


$functions


table = np.loadtxt(DATA, delimiter=",", skiprows=1, encoding="utf-8-sig")

# $units
units = 2.0 ** (np.frexp(np.abs(table).max(axis=0))[1] - 1)
x, y = table[:, :-1] / units[:-1], table[:, -1] / units[-1]

# $scale
X = add_intercept(standardize(x, x))
answers = y - y.mean()$condense
learning_rate = max_learning_rate(X) / 2
flattest = np.linalg.eigvalsh(X.T @ X / len(X)).min()

# $walk
theta, steps, converged = np.zeros(X.shape[1]), 0, False
while not converged and steps < 200_000:
    theta, costs = gradient_descent(X, answers, theta, learning_rate, 100)
    steps += 100
    slope = np.linalg.norm(gradient(X, answers, theta))
    converged = slope <= 1e-9 * flattest * y.std()

# $unscale
slopes = theta[1:] / x.std(axis=0)
intercept = y.mean() + theta[0] - slopes @ x.mean(axis=0)
slopes, intercept = slopes * units[-1] / units[:-1], intercept * units[-1]

if converged:
    print($converged.format(steps))
else:
    print($not_converged.format(steps))
print(f"intercept = {intercept:.10g}")
for name, value in zip(FEATURES, slopes):
    print(f"slope of {name} = {value:.10g}")
print(f"cost = {costs[-1] * units[-1] * units[-1]:.10g}")
''')


def definition(function: Callable) -> str:
    """Its source as the lesson shows it, in the reader's language."""
    source = inspect.getsource(function).rstrip()
    return translate_remarks(source, lambda remark: _(remark.text))


def program(data_name: str, features: list[str], rows: int) -> str:
    needed: list[Callable] = [
        preparation.standardize,
        linear.add_intercept,
        linear.cost,
        linear.gradient,
        descent.gradient_descent,
        descent.max_learning_rate,
    ]
    functions = list(map(definition, needed))
    if rows > MANY_ROWS:
        functions += [
            f"BLOCK_ROWS = {condensing.BLOCK_ROWS}",
            definition(condensing.absorb),
            definition(condensing.condense),
        ]
    return PROGRAM.substitute(
        title=_("Linear regression on your table, by gradient descent."),
        data=repr(data_name),
        features=repr(features),
        functions="\n\n\n".join(functions),
        units=_("Bring each column near 1, so that no square can overflow."),
        scale=_("Scaling makes the bowl rounder, so that a large step is safe."),
        condense="\nX, answers = condense(X, answers)" if rows > MANY_ROWS else "",
        walk=_("Walk until even the flattest direction has no way left to go."),
        unscale=_("Back to the table's own units."),
        converged=repr(_("Converged within {} steps.")),
        not_converged=repr(
            _("NOT converged after {} steps: this is not yet the best line.")
        ),
    )


def write_header(file: TextIO, names: list[str]) -> None:
    """A spreadsheet would run a name that starts like a formula."""
    safe = [
        f"'{name}" if name.startswith(("=", "+", "-", "@")) else name for name in names
    ]
    csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_ALL).writerow(safe)
