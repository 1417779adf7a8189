"""The code of First Steps in Machine Learning (机器学习第一步).

Most of these names are the textbook functions of `mlsteps.linear`, behind a check
of their arguments. The loop form is in `mlsteps.loops`.
"""

from mlsteps.tools.public import (
    add_intercept,
    condense,
    cost,
    fit,
    gradient,
    gradient_descent,
    max_learning_rate,
    normal_equation,
)

__all__ = [
    "add_intercept",
    "condense",
    "cost",
    "fit",
    "gradient",
    "gradient_descent",
    "max_learning_rate",
    "normal_equation",
]
