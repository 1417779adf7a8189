"""What `mlsteps fit` says: as JSON, and in words for a beginner."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlsteps.tools.fit import forecast
from mlsteps.tools.fit.account import about_the_columns, about_the_rows
from mlsteps.tools.fit.predicting import Prediction
from mlsteps.tools.fit.scoring import FOLDS, Folds, Score
from mlsteps.tools.fit.solving import Fit
from mlsteps.tools.fit.tables import dates
from mlsteps.tools.fit.tables.table import Table
from mlsteps.tools.language import _, lesson_pointer

NOISE = 1e-13  # a share of y's size; anything smaller is the computer's rounding


@dataclass(frozen=True)
class Result:
    table: Table
    fit: Fit
    folds: Folds
    score: Score | None  # None if there are too few rows to hold any out
    repeating: list[int]  # the features that the others nearly determine
    predictions: list[Prediction]

    def without_noise(self, value: float) -> float:
        """So that an exact fit shows 0, and not 3.553e-15."""
        size = max(abs(self.folds.low[-1]), abs(self.folds.high[-1]))
        return 0.0 if abs(value) < NOISE * size else value

    def is_outside(self, prediction: Prediction) -> bool:
        x = np.array(prediction.x)
        return bool(((x < self.folds.low[:-1]) | (x > self.folds.high[:-1])).any())


def as_json(result: Result) -> dict[str, Any]:
    table, fit, score = result.table, result.fit, result.score
    return {
        "x": [column.name for column in table.chosen[:-1]],
        "y": table.chosen[-1].name,
        "rows": fit.summary.rows,
        "skipped": table.account.skipped.count,
        "first_skipped_lines": table.account.skipped.first,
        "first_note_lines": table.account.notes.first,
        "first_hidden_lines": table.account.hidden.first,
        "sheet": table.account.sheet,
        "days_since": {
            c.name: dates.as_text(c.origin) for c in table.chosen if c.kind == "date"
        },
        "cv_rmse": score and score.rmse,
        "baseline_rmse": score and score.baseline,
        "nearly_repeating": [table.chosen[j].name for j in result.repeating],
        "intercept": fit.intercept,
        "slopes": fit.slopes.tolist(),
        "predictions": [prediction.y for prediction in result.predictions],
        "cost": fit.cost,
        "r_squared": fit.r_squared,
        "max_learning_rate": fit.max_learning_rate,
        "steps_unscaled": forecast.unscaled(fit).steps,
        "steps_scaled": forecast.standardized(fit).steps,
    }


def number(value: float, digits: int = 6) -> str:
    """A house costs 1250000, and not 1.25e+06."""
    text = f"{value:.{digits}g}"
    return f"{value:.0f}" if "e+" in text and abs(value) < 1e12 else text


def about_the_score(result: Result) -> list[str]:
    if result.score is None:
        return [_("Too few rows to test the line: even a perfect fit proves nothing.")]
    rmse, baseline = map(
        result.without_noise, (result.score.rmse, result.score.baseline)
    )
    text = [
        _(
            "RMSE on new rows ({folds}-fold cross-validation):",
            folds=min(FOLDS, result.fit.summary.rows),
        ),
        "  " + _("the line: {rmse}", rmse=number(rmse, 4)),
        "  " + _("the baseline, guessing the mean: {rmse}", rmse=number(baseline, 4)),
    ]
    if rmse >= baseline:
        text.append(_("The line is no better than guessing the mean."))
    elif rmse > 0.95 * baseline:
        text.append(_("The line is hardly better than guessing the mean."))
    return text


def equation(result: Result) -> str:
    """With enough digits to predict from, even where x is a year or a timestamp."""
    *features, answer = (column.name for column in result.table.chosen)
    fit, sizes = result.fit, np.maximum(-result.folds.low, result.folds.high)
    spread = math.hypot(*fit.summary.triangle[1:, -1]) / math.sqrt(fit.summary.rows)
    cancelled = abs(fit.intercept) / spread if spread else 0
    digits = min(6 + int(math.log10(max(cancelled, 1))), 16)
    slopes = [
        slope if result.without_noise(slope * size) else 0
        for slope, size in zip(fit.slopes, sizes, strict=False)
    ]
    terms = [
        f"{'-' if slope < 0 else '+'} {number(abs(slope), digits)} * {name}"
        for slope, name in zip(slopes, features, strict=True)
    ]
    intercept = result.without_noise(fit.intercept)
    return f"{answer} = {number(intercept, digits)} {' '.join(terms)}"


def about_the_line(result: Result) -> list[str]:
    fit, chosen = result.fit, result.table.chosen
    cost = fit.cost if result.without_noise(math.sqrt(fit.cost)) else 0
    fitted = _(
        "On the fitted rows: J = {cost:.6g}, R^2 = {r2:.4f}",
        cost=cost,
        r2=fit.r_squared,
    )
    text = [_("The best line:"), f"  {equation(result)}", f"  {fitted}"]
    if result.repeating:
        text.append(
            _(
                "Do not trust the slopes of {names}: these features nearly repeat one "
                "another. Leave one out with --x.",
                names=", ".join(chosen[j].name for j in result.repeating),
            )
        )
    numbers = chosen[-1].of_kind("number")
    if not any(form.places for form in numbers) and (
        (result.folds.low[-1], result.folds.high[-1]) == (0, 1)
    ):
        text.append(
            _("y is always 0 or 1. For classes, logistic regression is better.")
        )
        text.append("  " + lesson_pointer("logistic-regression"))
    for prediction in result.predictions:
        y = result.without_noise(prediction.y)
        text.append(_("Prediction for {x}: {y}", x=prediction.asked, y=number(y)))
        if result.is_outside(prediction):
            text.append("  " + _("This x is outside the table's range: be careful."))
    return text


def steps_of(expected: forecast.Forecast) -> str:
    steps = expected.steps
    return f"> {forecast.MOST_STEPS:.0e}" if steps is None else f"{steps:,}"


def about_descent(fit: Fit) -> list[str]:
    return [
        _(
            "Gradient descent diverges at learning rates above {rate:.4g}.",
            rate=fit.max_learning_rate,
        ),
        _(
            "Steps at half the limit: {unscaled}; with x standardized: {scaled}.",
            unscaled=steps_of(forecast.unscaled(fit)),
            scaled=steps_of(forecast.standardized(fit)),
        ),
    ]


def as_text(result: Result) -> str:
    table, fit = result.table, result.fit
    paragraphs = [
        about_the_score(result),
        about_the_line(result),
        [*about_the_columns(table), *about_the_rows(table, fit.summary.rows)],
        about_descent(fit),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs)
