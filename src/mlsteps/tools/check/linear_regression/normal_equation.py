"""Judge a piece that solves for the parameters in one go."""

import itertools
import re

import numpy as np

from mlsteps.tools.check.linear_regression.calls import guesses
from mlsteps.tools.check.linear_regression.findings import Finding, fails_for_certain
from mlsteps.tools.check.linear_regression.pieces import NORMAL_EQUATION, Piece
from mlsteps.tools.check.linear_regression.roles import VARIANTS
from mlsteps.tools.check.linear_regression.scenes import data_sets, leaves
from mlsteps.tools.check.linear_regression.watching import Call, Run, Watcher
from mlsteps.tools.check.verdicts import Example, show
from mlsteps.tools.language import _


def best_fits(run: Run) -> list[np.ndarray]:
    """For each table in sight: as it is, and with a column of ones."""
    fits = []
    for names, answers in data_sets(run.before, "x", None, "w"):
        X, y = run.before[names[0]], run.before[answers].ravel()
        X = (X if len(X) == len(y) else X.T).reshape(len(y), -1)
        for table in (X, np.column_stack([np.ones(len(y)), X])):
            if np.isfinite(table).all():
                fits.append(np.linalg.lstsq(table, y)[0])
    return fits


def is_right(run: Run) -> bool:
    """The intercept may come first or last, and be returned or kept in an object."""
    kept = [a for name, a in run.after.items() if name not in run.before]
    parts = [each.ravel() for each in leaves(run.result) + kept]
    values = parts + [np.hstack(pair) for pair in itertools.pairwise(parts)]
    return any(
        len(value) == len(fit) and np.allclose(np.sort(value), np.sort(fit), 1e-4)
        for fit, value in itertools.product(best_fits(run), values)
        if len(fit) > 1 or run.origin != "guessed"  # one parameter hides much
    )


def difference(run: Run) -> Example | None:
    """None if the result is no vector of parameters, or the fit is not well defined."""
    for names, answers in data_sets(run.before, "x"):
        X, y = run.before[names[0]], run.before[answers].ravel()
        is_table = X.ndim == 2 and len(X) == len(y) < X.size
        if is_table and np.linalg.cond(np.nan_to_num(X)) < 1e5:
            fit, given = np.linalg.lstsq(X, y)[0], f"X = {show(X)}, y = {show(y)}"
            for yours in (a.ravel() for a in leaves(run.result) if a.size == fit.size):
                return Example(given, show(yours), show(fit))
    return None


def judge_solver(watcher: Watcher, piece: Piece, calls: list[Call]) -> Finding:
    """It is wrong only if its name says what it is for, and it takes just X and y."""
    runs = [watcher.replay(piece, call) for call in calls]
    is_shown = any(not run.error or fails_for_certain(watcher, run) for run in runs)
    if not is_shown and piece in watcher.functions:
        tried = itertools.islice(guesses(watcher, piece), 60)
        runs = [watcher.replay(piece, call) for call in tried]
    found = Finding(watcher, piece, "solution", runs)
    if "penalty" not in piece.roles and any(map(is_right, runs)):
        return found
    errors = [run.error for run in runs if fails_for_certain(watcher, run)]
    is_named = re.search(NORMAL_EQUATION, piece.name) and piece.roles == {"x", "y"}
    is_plain = not piece.mentions(rf"(?!p?inv$)({VARIANTS})|eye|identity")
    shown = [*filter(None, map(difference, runs))] if is_named and is_plain else []
    if errors and errors[0]:
        found.blame("", watcher.source.explain(errors[0]))
    elif shown:
        found.blame("", example=shown[0])
    else:
        found.doubt(_("I cannot match its result with the least-squares fit."))
    return found
