"""Stands in for kiwisolver, as far as constrained layout uses it.

Once the margins are given, the layout's equations have exactly one solution, so linear
algebra finds it. Its inequalities only say that no axes may be squeezed to nothing,
which matplotlib checks again for itself, so they are left out.
"""

from dataclasses import dataclass

import numpy as np

__version__ = "1.5.1"  # the release that it is tested against


@dataclass(frozen=True)
class Constraint:
    zero: "Expression | None"  # None for an inequality

    def __or__(self, strength: str) -> "Constraint":
        return self


class Expression:
    """A constant plus multiples of variables."""

    __array_ufunc__ = None  # so that NumPy's numbers leave the arithmetic to this class

    def __init__(self, terms: list[tuple["Variable", float]], constant: float) -> None:
        self.terms, self.constant = terms, constant

    def __add__(self, other: "Expression | float") -> "Expression":
        if isinstance(other, Expression):
            return Expression(self.terms + other.terms, self.constant + other.constant)
        return Expression(self.terms, self.constant + other)

    def __mul__(self, factor: float) -> "Expression":
        terms = [(variable, weight * factor) for variable, weight in self.terms]
        return Expression(terms, self.constant * factor)

    def __sub__(self, other: "Expression | float") -> "Expression":
        return self + other * -1

    def __truediv__(self, divisor: float) -> "Expression":
        return self * (1 / divisor)

    def __eq__(self, other: "Expression | float") -> Constraint:  # type: ignore[override]
        return Constraint(self - other)

    def __ge__(self, other: "Expression | float") -> Constraint:
        return Constraint(None)


class Variable(Expression):
    def __init__(self, name: str) -> None:
        super().__init__([(self, 1.0)], 0.0)
        self.current = 0.0

    def value(self) -> float:
        return self.current


class Solver:
    """Variables are looked up by `id`, since == makes a constraint of them."""

    def __init__(self) -> None:
        self.equations: list[Expression] = []
        self.given: dict[int, tuple[Variable, float]] = {}

    def addConstraint(self, constraint: Constraint) -> None:
        if constraint.zero is not None:
            self.equations.append(constraint.zero)

    def addEditVariable(self, variable: Variable, strength: str) -> None:
        self.suggestValue(variable, 0.0)

    def suggestValue(self, variable: Variable, value: float) -> None:
        self.given[id(variable)] = variable, float(value)

    def updateVariables(self) -> None:
        for variable, value in self.given.values():
            variable.current = value
        unknown = {
            id(variable): variable
            for equation in self.equations
            for variable, _ in equation.terms
            if id(variable) not in self.given
        }
        column = {key: i for i, key in enumerate(unknown)}
        matrix = np.zeros((len(self.equations), len(unknown)))
        target = np.array([-equation.constant for equation in self.equations], float)
        for row, equation in enumerate(self.equations):
            for variable, weight in equation.terms:
                if id(variable) in column:
                    matrix[row, column[id(variable)]] += weight
                else:
                    target[row] -= weight * variable.current
        solution = np.linalg.lstsq(matrix, target)[0].tolist()
        for variable, value in zip(unknown.values(), solution, strict=True):
            variable.current = value
