"""Guess from names what a function and its arguments are for. Trials decide."""

import itertools
import re
from collections.abc import Iterator

Binding = dict[str, str]  # from an argument's name to its role

# The first pattern that fits gives the candidates, likeliest first.
NAMES = [
    (r"(cost|loss)_?(f|fn|fun|func|function)?|compute_?cost", "cost"),
    (r"(grad|gradient)_?(f|fn|fun|func|function)?|compute_?gradients?", "gradient"),
    (r"y_?(pred\w*|hat)|pred\w*|h|hypothesis", "predictions"),
    (r"(theta|th|t|w|b|beta|a|c)_?[012]", "b w"),
    (r"x+s?|x_?[a-z]+|features?|inputs?|population|design\w*", "x"),
    (r"y+s?|y_?[a-z]+|targets?|labels?|outputs?|actual|profits?", "y"),
    (r"data|dataset|points|pts|samples|examples|pairs", "points x"),
    (r"thetas?|betas?|params?|parameters|coef\w*", "theta w"),
    (r"ws?|weights?", "w theta"),
    (r"slope|k", "w"),
    (r"b|bias|intercept", "b w"),
    (r"c", "b"),
    (r"a", "w b rate"),
    (r"m", "w count"),
    (r"n|length|size|(n|num)_?(samples|examples|rows|points)", "count steps"),
    (r"alpha|alfa|aplha", "rate penalty"),
    (r"lr|l|eta|rate|learn\w*|l_?rate|step_?size", "rate"),
    (r"step", "steps rate"),
    (r"\w*(iter|epoch|times|steps|loop|cycle|round)\w*|its?|num", "steps"),
    (r"tol\w*|eps\w*|thresh\w*|precision|\w*conver\w*|stop\w*", "tolerance"),
    (r"lam\w*|lmb\w*|reg\w*|l2\w*", "penalty"),
    (r"verbose|debug|show\w*|plot\w*|print\w*", "switch"),
]
DECORATION = re.compile(
    r"^(my|init|initial|start|starting|current|cur|old|train|training|data)_?(?=[a-z])"
    r"|_(in|init|initial|start|current|cur|curr|now|old|train|data|val|values?|vec)$"
)
USUAL_ORDER = ["points", "x", "y", "theta", "w", "b", "rate", "steps"]
MOST_BINDINGS = 40

HINTS = [
    (r"^(show|plot|plt|draw|print|vis|display|test|check|animate)|plot$", "other"),
    (
        r"rmse|mae|abs|huber|r2|score|normal|logistic|surface|contour|grid|split",
        "other",
    ),
    (r"desc|decent|(^|_)[bs]?gd", "descent"),
    (r"grad|deriv", "gradient"),
    (r"cost|loss|mse|error|(^|_)j($|_)|objective", "cost"),
    (r"train|fit|regression|optimi|step|update|learn", "descent"),
]


def hint(function_name: str) -> str | None:
    name = function_name.lower()
    return next((role for pattern, role in HINTS if re.search(pattern, name)), None)


def candidates(name: str) -> list[str]:
    """Empty for a name that says nothing."""
    for form in (name.lower(), DECORATION.sub("", name.lower()).strip("_")):
        for pattern, roles in NAMES:
            if re.fullmatch(pattern, form):
                return roles.split()
    return []


def is_coherent(roles: set[str], outside: set[str]) -> bool:
    """Could a function work from these arguments, and those globals?"""
    if "predictions" in roles:
        return roles == {"y", "predictions"}
    has_data = "points" in roles | outside or {"x", "y"} <= roles | outside
    clashes = [{"points", "x"}, {"points", "y"}, {"theta", "w"}, {"theta", "b"}]
    lone_intercept = "b" in roles and "w" not in roles
    return has_data and not lone_intercept and not any(c <= roles for c in clashes)


def assignments(
    options: list[list[str]], taken: tuple[str, ...] = ()
) -> Iterator[tuple]:
    if not options:
        yield taken
        return
    for role in options[0]:
        if role not in taken or role in ("switch", "default"):
            yield from assignments(options[1:], (*taken, role))


def bindings(arguments: dict[str, bool], outside: set[str]) -> list[Binding]:
    """Ways to fill the arguments (each with: has it a default?), likeliest first."""
    options = [
        candidates(name) or (["default"] if optional else USUAL_ORDER)
        for name, optional in arguments.items()
    ]
    for index, optional in enumerate(arguments.values()):
        if optional and any(
            options[index][0] == earlier[0] for earlier in options[:index]
        ):
            options[index] = [
                *options[index],
                "default",
            ]  # as in (iters, print_iters=10)
    found = [
        dict(zip(arguments, roles, strict=True))
        for roles in itertools.islice(assignments(options), 50_000)
        if is_coherent(set(roles), outside)
    ]

    def doubt(binding: Binding) -> tuple[int, int]:
        roles = list(binding.values())
        ranks = [
            o.index(r) for o, r in zip(options, roles, strict=True) if o != USUAL_ORDER
        ]
        lone_slope = "w" in roles and "b" not in roles
        guessed = [
            USUAL_ORDER.index(r)
            for o, r in zip(options, roles, strict=True)
            if o == USUAL_ORDER
        ]
        disorder = sum(a > b for a, b in itertools.combinations(guessed, 2))
        return sum(ranks) + 2 * lone_slope, disorder

    found.sort(key=doubt)
    likely = [each for each in found if doubt(each)[0] <= doubt(found[0])[0] + 3]
    return likely[:MOST_BINDINGS]
