"""What names suggest. They order the search, and say when a role is beyond doubt."""

import difflib
import functools
import re
from typing import Any

PARAMETERS = frozenset({"theta", "w", "b"})
COUNTS = ("m", "n", "N")
COST_WORDS = "cost|loss|mse(?!l[fv])|mean_?squared?_?err"
COST_WORDS += "|custo|cout$|perd|daijia|sunshi|代价|损失"
SAYS_DESCENT = r"desc|grad\w*?_?de[sc]"
INVERTS = "invert|inverse|elimin|jordan"  # by steps that look like those of a descent
COST_NAME = re.compile(rf"(?i:{COST_WORDS}|j_)|\bJ\b")
# The first pattern that fits gives the candidates, likeliest first.
NAMES = [
    (r"(cost|loss)_?(f|fn|fun|func|function)?|compute_?cost", "cost"),
    (r"(grad|gradient)_?(f|fn|fun|func|function)?|compute_?gradients?", "gradient"),
    (r"ys?_?(pred\w*|hat)|pred\w*|h|hypothesis", "predictions"),
    (r"e|err(or)?s?|residuals?", "errors"),
    (r"x_?t_?[xy]\w*", "product"),
    (r"(theta|th|t|w|b|beta|a|c)_?\d", "b w theta w2"),
    (r"x+s?|x_?(?!ue)\w+|\w+_x|features?_?\d?|inputs?|tx\w*|population|design\w*", "x"),
    (r"bias|(y_?)?intercept", "b"),
    (
        r"y+s?|y_?(?!ear)\w+|\w+_y|targets?|labels?|outputs?|actual|profits?|\w*truth",
        "y",
    ),
    (r"datas?|dataset|df|points|pts|samples|examples|pairs", "points x"),
    (r"θ|thetas?(_[a-z])?|betas?|params?|parameters|coef\w*", "theta w"),
    (r"th?", "theta y steps"),
    (r"ws?|weights?", "w theta"),
    (r"slope|k", "w"),
    (r"c", "b w2"),
    (r"b", "b w theta"),
    (r"a", "w b rate"),
    (r"m", "w count"),
    (r"l|alpha", "rate penalty"),
    (r"n|length|size|(n|num)_?(samples|examples|rows|points)", "count steps"),
    (
        r"α|η|alpha\w*|alfa|l_?r|eta\d?|rate|learn\w*|\w+_?rate|step_?size|gamma|xuexi\w*",
        "rate",
    ),
    (r"step", "steps rate"),
    (r"(mini_?)?batch_?(size)?", "batch"),
    (r"\w*(iter|epoc|times|steps|loop|cycle|round)\w*|it[es]?|num|\w*cishu", "steps"),
    (r"tol\w*|\w*eps\w*|thresh\w*|precision|\w*conver\w*|stop\w*", "tolerance"),
    (r"λ|\w*lamb?da\w*|lam\w*|landa|lmb\w*|l[bm]d\w*|reg\w*|l2\w*|penal\w*", "penalty"),
    (r"verbose|debug|show\w*|plot\w*|print\w*|return_?grad\w*", "switch"),
    (
        r"seed|random_state|width|degree|graph|\w*dims?|(n|num)_?(feat|input|var)\w*",
        "other",
    ),
    (r"rng", "generator"),
    (r"\w*(file|path)\w*", "file"),
]
OFTEN_MISSPELT = ["theta", "alpha", "lambda", "gradient", "descent", "epoch"]
DECORATION = re.compile(
    r"^(my|the(?=_)|new|initial|init|starting|start|current|cur|old|training|train|data)_?(?=[a-z])"
    r"|_(in|init|initial|start|current|cur|curr|now|old|new|train|data|val|values?|vec)$"
    r"|_?(best|hat|opt|optimal|final|normal|(?<=_)ols|star)$|^(best|optimal|final)_?"
)
HINTS = [
    (r"^(show|plot|plt|draw|print|vis|display|check|animate)|plot$", "other"),
    (r"normal_?eq", "solution"),
    (INVERTS, "other"),
    (r"^test(?!_?(mse|loss)$)", "other"),
    (r"root|abs|huber|score|adj|normal|surface|contour", "other"),
    (r"grid|split|percent|accura|standard", "other"),
    (rf"{SAYS_DESCENT}|xiajiang|(^|_)[bs]?gd|^(step|update)|_step$", "descent"),
    (r"grad|deriv|tidu|^df?_?(j|mse|loss|cost)|(^|_)d[wbm]$", "gradient"),
    (rf"{COST_WORDS}|error|(^|_)j($|_)|objective", "cost"),
    (r"train|fit|regres|optimi|step|update|learn|least_?sq|(^|_)ols", "descent"),
]
SCORE_NAMES = {
    "rmse": r"rmse|(?<![a-z])r_mse|root_?mean",
    "mae": r"mae|mean_?abs",
    "r2": r"(?<![a-z])r([_^]?2|²|.?squared?)|determination",
    "any": r"^_?score$",
}
# By the page to turn to for each model, the words that give it away.
OTHER_MODELS = {
    "k-means": r"\w*(cluster|centroid|k_?means)\w*|centres|centers",
    "next-steps": r"lwl?r\w*|\w*(locally|local_?weight)\w*",
    "logistic-regression": r"exp|expit|logaddexp|tanh"
    r"|\w*(sigmoid|softmax|logist|entropy|log_?loss)\w*",
}


def spelled(name: str) -> str:
    """In lower case, with `teta` as `theta` and `gradiant` as `gradient`."""

    def mend(found: re.Match[str]) -> str:
        return [*difflib.get_close_matches(found[0], OFTEN_MISSPELT, 1, 0.8), found[0]][
            0
        ]

    return re.sub("[a-z]{4,}", mend, name.lower())


@functools.cache
def hint(function_name: str) -> str | None:
    if score_named(function_name):
        return "other"
    name = spelled(function_name).rpartition(".")[2]
    return next((role for pattern, role in HINTS if re.search(pattern, name)), None)


def score_named(function_name: str) -> str:
    """The score that it says that it computes, if that is not the squared error."""
    name = re.sub("(?<=[a-z])(?=[A-Z])", "_", function_name.rpartition(".")[2]).lower()
    found = (score for score, words in SCORE_NAMES.items() if re.search(words, name))
    return "" if re.search("adj|plot", name) else next(found, "")


@functools.cache
def candidates(name: str) -> list[str]:
    """The roles of a variable such as `self.__w`. None for a name that says nothing."""
    whole = re.sub(r"\[.*|\.\d$", "", spelled(name))  # an item has the role of its list
    bare = whole.rpartition(".")[2].strip("_").rpartition("__")[2]
    for form in (bare, DECORATION.sub("", bare).strip("_")):
        for pattern, roles in NAMES:
            if re.fullmatch(pattern, form):
                return roles.split()
    return []


def is_decay(name: str, value: object) -> bool:
    """Of momentum or Adam. By its name alone, `beta1` would be a parameter."""
    is_named = re.search(r"(?i)(beta|gamma|\bb)_?[12]?$", name)
    return bool(is_named) and isinstance(value, float) and 0.8 <= value < 1


@functools.cache
def role(name: str) -> str | None:
    return next(iter(candidates(name)), None)


def role_or_count(name: str) -> Any:
    """For where `m` is the number of examples, and no slope."""
    return "count" if name in COUNTS else role(name)
