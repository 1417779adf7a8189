"""Judge an exercise: compare the answer with its solution, and with its slips."""

import inspect
from collections.abc import Iterator

from mlsteps.tools.check.answers import Answer, outcomes, try_answer
from mlsteps.tools.check.calling import Outcome
from mlsteps.tools.check.comparing import alike, is_right, other_shape
from mlsteps.tools.check.exercise import Exercise, Slip, find_exercise
from mlsteps.tools.check.explaining import explain_in
from mlsteps.tools.check.loading import Program
from mlsteps.tools.check.mistakes import mistakes
from mlsteps.tools.check.source import Source
from mlsteps.tools.check.stand_ins import UnavailableError
from mlsteps.tools.check.verdicts import Example, Verdict, show
from mlsteps.tools.language import InputError, _

# These say that the checker withheld something, not that the answer is wrong.
WITHHELD = (UnavailableError, PermissionError)


def reference(exercise: Exercise, slip: Slip | None = None) -> Iterator[Outcome]:
    function = exercise.variant(slip) if slip else exercise.solution
    return outcomes(Program(Source([])), function, exercise)


def shows_slip(
    theirs: list[Outcome], slip: Iterator[Outcome], right: list[Outcome], squeezed: bool
) -> bool:
    """Many mistakes raise the same kind of error, so that alone is no evidence.

    There must also be a wrong result in common, or the very same messages.
    """
    shares_result, shares_messages = False, True
    for their, slipped, wanted in zip(theirs, slip, right, strict=True):
        if not alike(their, slipped, squeezed):
            return False
        shares_result |= not their.error and not is_right(their, wanted, squeezed)
        shares_messages &= str(their.error) == str(slipped.error)
    return shares_result or (shares_messages and any(each.error for each in theirs))


def find_slip(
    exercise: Exercise, theirs: list[Outcome], right: list[Outcome]
) -> Slip | None:
    """Exact shapes are tried first, since a slip may lie in the shape alone."""
    for squeezed in (False, True):
        for slip in exercise.slips:
            if shows_slip(theirs, reference(exercise, slip), right, squeezed):
                return slip
    return None


def advice_on(slip: Slip, exercise: Exercise) -> list[str]:
    """The catalogue's advice is written for a descent on theta, so it may not fit."""
    if slip.explanation:
        return [_(slip.explanation)]
    known = mistakes()[slip.mistake]
    has_theta = "theta" in inspect.getsource(exercise.solution)
    advice = [known.cause, _("Fix: {text}", text=known.fix)]
    return [text for text in advice if has_theta or "theta" not in text]


def example(exercise: Exercise, index: int, theirs: Outcome, right: Outcome) -> Example:
    arguments = zip(exercise.parameters, exercise.trials[index], strict=False)
    return Example(
        ", ".join(f"{name} = {show(value)}" for name, value in arguments),
        type(theirs.error).__name__ if theirs.error else show(theirs.result),
        show(right.result),
    )


def note_error(
    verdict: Verdict, error: BaseException, answer: Answer, source: Source
) -> None:
    if isinstance(error, NameError):
        error = answer.undefined.get(error.name or "", error)
    if isinstance(error, WITHHELD):
        verdict.ok, verdict.example = None, None
    verdict.explanation = explain_in(source, error)
    verdict.notes.append(source.quote_error(error))


def note_shape(verdict: Verdict, theirs: Outcome, right: Outcome) -> None:
    if shapes := other_shape(theirs.result, right.result):
        verdict.notes.append(
            _(
                "The numbers are right, and only the shape differs: "
                "yours is {yours}, and the solution's is {right}.",
                yours=shapes[0],
                right=shapes[1],
            )
        )


def note_differences(
    verdict: Verdict, exercise: Exercise, answer: Answer, source: Source
) -> None:
    theirs, right = answer.outcomes, list(reference(exercise))
    if any(each.error for each in right):
        raise InputError(_("The course's own solution failed, so I cannot judge."))
    pairs = list(zip(theirs, right, strict=True))
    inexact = [i for i, pair in enumerate(pairs) if not is_right(*pair, False)]
    if not inexact:
        return
    wrong = [i for i in inexact if not is_right(*pairs[i], True)]
    slip, index = find_slip(exercise, theirs, right), (wrong or inexact)[0]
    if slip:
        verdict.mistakes.append(slip.mistake)
        verdict.notes += advice_on(slip, exercise)
    if slip or wrong:
        verdict.ok, verdict.example = False, example(exercise, index, *pairs[index])
    if error := theirs[index].error:
        note_error(verdict, error, answer, source)
    elif theirs[index].result is None:
        verdict.notes.append(_("It returns None. End it with a `return` line."))
    elif all(other_shape(theirs[i].result, right[i].result) for i in wrong):
        note_shape(verdict, *pairs[index])


def note_overwriting(verdict: Verdict, exercise: Exercise, answer: Answer) -> None:
    for index in sorted({i for each in answer.outcomes for i in each.overwritten})[:1]:
        verdict.ok = False
        verdict.mistakes = list(dict.fromkeys([*verdict.mistakes, "mutates-input"]))
        verdict.notes.append(
            _(
                "It changes the caller's `{name}`. Work on a copy: `{name}.copy()`.",
                name=exercise.parameters[index],
            )
        )


def judge_exercise(source: Source, name: str) -> Verdict:
    exercise = find_exercise(name)
    answer = try_answer(source, exercise)
    if answer.function is None:
        missing = _("The exercise needs a function named {name}.", name=name)
        return Verdict(name, "exercise", source.place(1), None, notes=[missing])
    place = source.place(answer.function.__code__.co_firstlineno)
    verdict = Verdict(name, "exercise", place, ok=True)
    note_differences(verdict, exercise, answer, source)
    note_overwriting(verdict, exercise, answer)
    for id, complaint in answer.broken_rules.items():
        verdict.ok = False
        verdict.mistakes.append(id)
        verdict.notes.append(complaint)
    return verdict
