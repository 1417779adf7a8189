"""Judge one function in one role."""

import re
from dataclasses import dataclass, replace

import numpy as np

from mlsteps.tools.check.calling import Outcome
from mlsteps.tools.check.counter_examples import (
    counter_example,
    describe,
    overwriting_example,
)
from mlsteps.tools.check.deadline import EndlessLoop
from mlsteps.tools.check.linear_regression.behaviours import Behaviour
from mlsteps.tools.check.linear_regression.matching import Match, Observation, search
from mlsteps.tools.check.linear_regression.results import has_grown
from mlsteps.tools.check.linear_regression.script_shapes import passed_shapes
from mlsteps.tools.check.linear_regression.setups import Setup
from mlsteps.tools.check.linear_regression.trials import DECOY, SECOND, TINY, generic
from mlsteps.tools.check.source import error_line, is_old_numpy
from mlsteps.tools.check.verdicts import Example, Verdict, show
from mlsteps.tools.language import _

OTHER_MODELS = re.compile(r"exp|expit|log|log1p|logaddexp|tanh|\w*(sigmoid|softmax)\w*")


@dataclass
class Finding:
    verdict: Verdict
    setup: Setup
    match: Match | None = None
    is_unlike: bool = False  # nothing but its name suggests the role

    def blame(self, mistake: str, example: Example | None = None) -> None:
        self.verdict.ok = False
        self.verdict.mistakes += [mistake] * (mistake not in self.verdict.mistakes)
        self.verdict.example = self.verdict.example or example


def finding(setup: Setup, role: str, ok: bool | None, *notes: str) -> Finding:
    place = setup.program.source.place(setup.subject.line)
    return Finding(Verdict(setup.subject.name, role, place, ok, notes=[*notes]), setup)


def match_at_its_own_size(setups: list[Setup], role: str) -> Match | None:
    """Code with its number of examples written in is right for that many."""
    numbers = {n / half for n in setups[0].subject.numbers for half in (1, 2)}
    sizes = [int(n) for n in numbers if n % 1 == 0 and 4 <= n < 2000]
    counted = [s for s in setups if role != "descent" or "steps" in s.roles]
    likeliest = [s for s in counted if s.binding == counted[0].binding]
    for size in sorted(sizes, key=lambda size: (size % 10 == 0, size))[:3]:
        if match := search(likeliest, role, (generic(size),), most=0)[0]:
            return match
    return None


def recognise(
    setups: list[Setup], role: str
) -> tuple[Finding | None, list[Observation]]:
    """A finding, if the function is right or makes mistakes that we know."""
    match, seen = search(setups, role)
    notes = []
    if not match and (match := match_at_its_own_size(setups, role)):
        m = len(match[0].trials[0].x)
        notes.append(_("It works only for {m} examples: use len(y) instead.", m=m))
    if not match:
        return None, seen
    observation, behaviour = match
    found = finding(observation.setup, role, True, *notes)
    found.match = match
    for mistake in behaviour.mistakes:
        found.blame(mistake, counter_example(observation, behaviour.scale))
    if observation.setup.lacks_intercept:
        found.blame("no-intercept")
        found.verdict.notes.append(_("It takes a slope, but no intercept."))
    check_side_effects(found, observation)
    if not behaviour.mistakes:
        check_script(found, observation, setups)
    return found, seen


def check_side_effects(found: Finding, seen: Observation) -> None:
    setup, trial = seen.setup, seen.trials[0]
    if any(setup.outcome(each).overwritten for each in seen.trials):
        found.blame("mutates-input", overwriting_example(setup, seen.trials[-2:][0]))
    doubles = [n for n, role in setup.outside.items() if role in setup.binding.values()]
    if doubles and len(trial.x) == len(DECOY.x):
        value = setup.read(seen.role, setup.call(trial, DECOY)).get(seen.key)
        if value is None or not np.allclose(value, seen.values[0], rtol=1e-9):
            yours = _("it depends on the global {names}", names=", ".join(doubles))
            right = describe(seen, seen.values[0])
            inputs = counter_example(seen).input
            found.blame("reads-global", Example(inputs, yours, right))


def check_script(found: Finding, seen: Observation, setups: list[Setup]) -> None:
    """The function is right. Is it still, on the arrays that the script gives it?"""
    binding = seen.setup.binding
    passed = passed_shapes(seen.setup.program, found.verdict.name, list(binding))
    shapes = {binding[name]: passed[name] for name in passed.keys() & binding.keys()}
    theta, y = shapes.get("theta"), shapes.get("y")
    if theta and theta.integers:
        whole = replace(TINY, line=(1.0, 2.0)), replace(SECOND, line=(-1.0, 0.0))
        typed = seen.setup.but(layout=replace(seen.setup.layout, integers=True))
        match, others = search([typed], seen.role, whole, most=0)
        if not match:
            blame_the_call(found, "integer-arithmetic", seen, typed, others)
    alike = [
        setup
        for setup in setups
        if y and y.form == setup.layout.y and setup.binding == binding
        if theta is None or theta.form == setup.layout.theta
    ]
    if alike:
        match, others = search(alike, seen.role, most=1)
        is_mixed = theta and y and {theta.form, y.form} == {"flat", "column"}
        if match and "broadcast" in match[1].mistakes:
            blame_the_call(found, "broadcast", seen, alike[0], [match[0]])
        elif is_mixed and (not match or match[1].mistakes):
            blame_the_call(found, "broadcast", seen, alike[0], others)


def blame_the_call(
    found: Finding,
    mistake: str,
    right: Observation,
    setup: Setup,
    seen: list[Observation],
) -> None:
    outcome = next(iter(setup.outcomes.values()))
    yours = type(outcome.error).__name__ if outcome.error else show(outcome.result)
    example = counter_example(seen[0] if seen else right)
    found.blame(mistake, example if seen else replace(example, yours=yours))
    found.verdict.notes.append(
        _("The function goes wrong on the theta and y that your script passes to it.")
    )


def reaches_the_minimum(setup: Setup) -> bool:
    """Stochastic descent, momentum and the like are right in their own way."""
    trial = replace(
        generic(40, mean=0), rate=0.01, steps=600 if "steps" in setup.roles else None
    )
    patient = setup.but(seconds=2)
    best = np.polyfit(trial.x, trial.y, 1)
    lines = patient.read("descent", patient.outcome(trial)).values()
    return any(len(line) == 2 and np.abs(line - best).max() < 0.06 for line in lines)


def telling_error(outcomes: list[Outcome]) -> BaseException | None:
    """Under a layout that it was not written for, code fails early."""
    errors = [outcome.error for outcome in outcomes if outcome.error]

    def rank(error: BaseException) -> tuple[bool, bool, int]:
        is_plain = not isinstance(
            error, ValueError | IndexError | TypeError | AttributeError
        )
        return is_old_numpy(error), is_plain, error_line(error)

    return max(errors, key=rank, default=None)


def unrecognised(
    setups: list[Setup], role: str, seen: list[Observation]
) -> Finding | None:
    """For a function whose name claims a role, but whose results fit nothing known."""
    first = setups[0]
    if any(map(OTHER_MODELS.fullmatch, first.subject.words)):
        return None
    outcomes = [outcome for setup in setups for outcome in setup.outcomes.values()]
    error = telling_error(outcomes)
    explained = first.program.source.explain(error) if error else ""
    if error and (is_old_numpy(error) or isinstance(error, EndlessLoop)):
        return finding(first, role, None, explained)
    if role == "descent":
        tried = list({id(each.setup): each.setup for each in seen}.values())
        if any(map(reaches_the_minimum, tried[:6])):
            note = _("It reaches the minimum, but not by plain gradient descent.")
            return finding(first, role, None, note)
    if not seen and (role == "gradient" or "rate" in first.roles):
        for setup in setups:
            for trial, outcome in setup.outcomes.items():
                if has_grown(outcome.result, len(trial.x)) and trial.x == SECOND.x:
                    found = finding(setup, role, False)
                    yours = show(outcome.result)
                    found.blame(
                        "broadcast",
                        Example(f"x = {show(list(trial.x))}", yours, _("two numbers")),
                    )
                    return found
    judged = [
        each for each in seen if each.understood[0].steps or "rate" in each.setup.roles
    ]
    if judged:
        found = finding(judged[0].setup, role, False)
        found.verdict.example = counter_example(nearest(judged))
        return found
    if seen:
        note = _("I cannot follow its steps. Make the learning rate an argument.")
        return finding(first, role, None, note)
    if error and all(outcome.error for outcome in outcomes):
        return finding(first, role, None, explained)
    note = _("It returns no cost, gradient or line. Is a `return` missing?")
    return replace(finding(first, role, None, note), is_unlike=True)


def nearest(seen: list[Observation]) -> Observation:
    """Of the readings under the likeliest setup, the one closest to being right."""

    def distance(each: Observation) -> float:
        gap = np.abs(each.expected(Behaviour(), 0) - each.values[0]).sum(axis=1).min()
        return float(np.nan_to_num(gap, nan=np.inf))

    return min((each for each in seen if each.setup is seen[0].setup), key=distance)
