"""Judge a free-form program of linear regression: each function, and the whole."""

from dataclasses import replace

from mlsteps.tools.check.counter_examples import counter_example
from mlsteps.tools.check.linear_regression.argument_shapes import Layout
from mlsteps.tools.check.linear_regression.discovery import Subject, subjects
from mlsteps.tools.check.linear_regression.judging import (
    Finding,
    finding,
    recognise,
    unrecognised,
)
from mlsteps.tools.check.linear_regression.matching import Observation
from mlsteps.tools.check.linear_regression.results import leaves
from mlsteps.tools.check.linear_regression.roles import hint
from mlsteps.tools.check.linear_regression.setups import PARAMETERS, Setup, setups
from mlsteps.tools.check.linear_regression.trials import TINY
from mlsteps.tools.check.loading import Program
from mlsteps.tools.check.verdicts import Verdict
from mlsteps.tools.language import _


def suits(setup: Setup, role: str, named: str | None) -> bool:
    walks = bool({"rate", "steps"} & set(setup.binding.values()))
    has_line = bool(setup.roles & PARAMETERS)
    if "predictions" in setup.roles:
        return role == "cost" == named
    if not setup.binding and named is None:
        return False  # such as main()
    if role == "descent":
        return walks or named == role or (has_line and "rate" in setup.roles)
    return has_line and not walks and (named != "descent" or "rate" not in setup.roles)


def first_finding(ways: list[Setup], named: str | None) -> Finding | None:
    """In the likeliest role; in another only if it fits that one better."""
    suited = {
        role: [setup for setup in ways if suits(setup, role, named)]
        for role in ("cost", "gradient", "descent")
    }
    walks = "rate" in ways[0].roles and suits(ways[0], "descent", named)
    likeliest = "descent" if walks and named != "cost" else named
    seen: list[Observation] = []
    for role in sorted(filter(suited.get, suited), key=lambda role: role != likeliest):
        found, observed = recognise(suited[role], role)
        if found or (role == likeliest and (seen := observed)):
            break
    else:
        found = None
    is_claimed = bool(named) or {"rate", "steps"} <= ways[0].roles
    if likeliest == "descent" and not seen and not {"rate", "steps"} & ways[0].roles:
        # With no learning rate written in either, it is a direct solution.
        is_claimed = any(0 < number < 1 for number in ways[0].subject.numbers)
    if not found and likeliest and suited[likeliest] and is_claimed:
        return unrecognised(suited[likeliest], likeliest, seen)
    return found


def second_finding(first: Finding) -> Finding | None:
    """For a function that returns three numbers: its cost, and its gradient."""
    role = {"cost": "gradient", "gradient": "cost"}.get(first.verdict.role)
    result = first.setup.outcome(TINY).result if role and first.match else None
    if not role or sum(leaf.size for leaf in leaves(result)) != 3:
        return None
    found, seen = recognise([first.setup], role)
    return found or unrecognised([first.setup], role, seen)


def judge_function(program: Program, subject: Subject) -> list[Finding]:
    named = hint(subject.name.rpartition(".")[2])
    ways = [] if named == "other" else list(setups(program, subject))
    if first := first_finding(ways, named) if ways else None:
        return list(filter(None, [first, second_finding(first)]))
    if (
        named in ("cost", "gradient", "descent")
        and not ways
        and len(subject.arguments) > 2
    ):
        unbound = Setup(program, subject, {}, {}, Layout("flat", "flat", "flat"))
        note = _("I cannot tell which of its arguments are x, y and the parameters.")
        return [replace(finding(unbound, named, None, note), is_unlike=True)]
    return []


def calls(caller: Finding, callee: Finding) -> bool:
    setup = caller.setup
    is_callback = callee.verdict.role in setup.binding.values()
    return callee.verdict.name in setup.subject.globals or is_callback


def is_only_a_part(part: Finding, findings: list[Finding]) -> bool:
    """A sum is no wrong gradient, if a right caller divides it by m."""
    users = (
        {part.verdict.role, "descent"}
        if part.verdict.role == "gradient"
        else {part.verdict.role}
    )
    is_plainly_wrong = {"mutates-input", "reads-global"} & set(part.verdict.mistakes)
    return not is_plainly_wrong and any(
        whole is not part
        and whole.verdict.role in users
        and whole.match is not None
        and not whole.match[1].mistakes
        and calls(whole, part)
        for whole in findings
    )


def require_agreement(findings: list[Finding]) -> None:
    """Half the mean and the plain mean are both right, but not one of each."""
    right = [(f, f.match) for f in findings if f.match and not f.match[1].mistakes]
    for found, (seen, behaviour) in right:
        scales = {
            match[1].scale
            for cost, match in right
            if cost.verdict.role == "cost"
            and (
                seen.role == "gradient"
                or (seen.role == "descent" and calls(found, cost))
            )
        }
        if scales and behaviour.scale not in scales:
            found.blame("wrong-factor", counter_example(seen, scales.pop()))
            found.verdict.notes.append(
                _("It is off by a factor of 2 from the slope of your own cost.")
            )


def judge_program(program: Program) -> list[Verdict]:
    findings = [
        found
        for subject in subjects(program)
        for found in judge_function(program, subject)
    ]
    require_agreement(findings)
    judged = {f.verdict.role for f in findings if not f.is_unlike}
    return [
        found.verdict
        for found in findings
        if not (found.is_unlike and found.verdict.role in judged)
        and (
            found.verdict.ok
            or (found.match and not found.match[1].mistakes)
            or not is_only_a_part(found, findings)
        )
    ]
