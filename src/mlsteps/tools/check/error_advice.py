"""What Python's and NumPy's commonest error messages mean, and the fix for each."""

import builtins
import difflib
import re
import traceback

import numpy as np

from mlsteps.tools.language import _

IMPORTS = {
    "np": "import numpy as np",
    "numpy": "import numpy",
    "plt": "import matplotlib.pyplot as plt",
    "math": "import math",
}
OTHER_LANGUAGES = {"true": "True", "false": "False", "length": "len", "null": "None"}


def advice_by_pattern() -> dict[str, str]:
    """The first pattern that matches wins. Its named groups fill the fields."""
    return {
        r"^IndentationError: expected an indented block": _(
            "The lines that belong to a `def`, `for`, `while` or `if` must be "
            "indented. Start this line four spaces further right than that one."
        ),
        r"^IndentationError: unexpected indent": _(
            "This line is indented too far. Line it up with the one above."
        ),
        r"^(Indentation|Tab)Error": _(
            "This line's indent matches no line above it. Use four spaces for each "
            "level."
        ),
        r"^SyntaxError: expected ':'": _(
            "A line that starts with `def`, `for`, `while`, `if` or `else` must end "
            "with a colon, `:`."
        ),
        r"^SyntaxError: '(?P<bracket>.)' was never closed": _(
            "The bracket `{bracket}` is never closed. Add its other half."
        ),
        r"^SyntaxError: (unmatched|closing parenthesis) '(?P<bracket>.)'": _(
            "The bracket `{bracket}` has no partner. Count the brackets, and check "
            "their kinds."
        ),
        r"^SyntaxError: unterminated": _(
            "A quotation mark opens some text, and none closes it. Add the closing "
            "mark. To transpose an array, write `X.T`."
        ),
        r"^SyntaxError: Missing parentheses in call to 'print'": _(
            "`print` needs brackets: write `print(x)`."
        ),
        r"^SyntaxError: 'return' outside": _(
            "`return` belongs inside a function. Indent it under the `def`."
        ),
        r"^SyntaxError: .*Maybe you meant '=='": _(
            "`=` gives a value to the name on its left. To compare two values, write "
            "`==`."
        ),
        r"^SyntaxError: invalid decimal literal": _(
            "A number runs into a name. To multiply, write the `*`, as in `2 * m`."
        ),
        r"^SyntaxError": _(
            "Python cannot read this line. Look for a missing comma, bracket or "
            "operator, here and in the line above."
        ),
        r"^UnboundLocalError: .*'(?P<name>\w+)'": _(
            "`{name}` is used before this function gives it a value. Set it first, "
            "above any loop, or pass it as an argument."
        ),
        r"^ValueError: operands could not .* shapes (?P<first>\(.*?\))"
        r" (?P<second>\(.*?\))": _(
            "Arrays of shapes `{first}` and `{second}` cannot be combined entry by "
            "entry. Print each one's `.shape`, and make them agree. For a matrix "
            "product, write `@`, not `*`."
        ),
        r"^ValueError: (matmul: .*mismatch|shapes .* not aligned)": _(
            "The shapes do not fit this matrix product: the left array's last size "
            "must equal the right one's first. Print each one's `.shape`. A `.T` or a"
            " column of ones may be missing, or the order reversed."
        ),
        r"^ValueError: matmul: .*not have enough dimensions"
        r"|^TypeError: unsupported operand type\(s\) for @: '(float|int)": _(
            "`@` needs an array on each side. To multiply by one number, write `*`."
        ),
        r"^ValueError: cannot reshape array of size (?P<size>\d+) into shape"
        r" (?P<shape>\(.*\))": _(
            "{size} numbers do not fill the shape `{shape}`. Write -1 for one of the "
            "sizes, and NumPy works it out."
        ),
        r"^ValueError: all the input array": _(
            "The arrays to be joined have shapes that do not fit. Print each one's "
            "`.shape`. `np.column_stack` puts arrays of the same length side by side."
        ),
        r"^ValueError: (setting an array element with a seq"
        r"|could not broadcast input|non-broadcastable output)": _(
            "The value has another shape than the place where it is stored. Print "
            "each one's `.shape`. A sum may be missing, or a column may need "
            "`.ravel()`."
        ),
        r"^TypeError: only (0-dimensional|length-1|size-1) arrays": _(
            "One number is needed here, and this is an array. Use NumPy's functions "
            "on arrays, such as `np.sqrt`; `.item()` takes the number out of an array"
            " that holds just one."
        ),
        r"^ValueError: The truth value of an array": _(
            "A whole array is neither true nor false. Ask about one entry, or use "
            "`np.all` or `np.any`; to choose entry by entry, use `np.where`."
        ),
        r"^ValueError: (too many|not enough) values to unpack": _(
            "The number of names left of `=` or `in` differs from the number of "
            "values on the right. Print the right side, and count."
        ),
        r"^IndexError: (too many indices|invalid index to scalar)|^AxisError": _(
            "The array has fewer dimensions than this line asks for. Print its "
            "`.shape`: a flat array takes one index, and has only axis 0."
        ),
        r"^IndexError: .*out of (bounds|range)": _(
            "The index is past the end. Python counts from 0, so the last of m items "
            "has the index `m - 1`."
        ),
        r"^IndexError: (only integers|arrays used as indices)"
        r"|cannot be interpreted as an integer"
        r"|indices must be integers or slices, not .*float": _(
            "An index or a count must be a whole number. `/` always gives a decimal: "
            "use `//`, or `int(...)`."
        ),
        r"^TypeError: .*(ufunc 'bitwise_xor|for \^)": _(
            "`^` is not a power in Python. Write a square as `x**2`."
        ),
        r"^(Type|Attribute)Error: .*(NoneType|'ellipsis')": _(
            "A value here is `None` or `...`. A function may still lack its body, or "
            "its `return` line."
        ),
        r"^TypeError: (can't multiply sequence|can only concatenate list"
        r"|unsupported operand.*'list'|list indices .* not tuple)"
        r"|^AttributeError: 'list' object has no attribute '(shape|T|mean|sum)'": _(
            "This is a plain list, which cannot do what an array does. Turn it into "
            "one with `np.array(...)`."
        ),
        r"^TypeError: .* object is not callable": _(
            "Round brackets call a function, and what stands before them is none. "
            "Index with `x[i]`, multiply with `*`, and give no variable the name of a"
            " function, such as `sum`."
        ),
        r"^TypeError: (?P<name>[\w.]+)\(\) (missing \d+ required"
        r"|takes .* positional argument)": _(
            "`{name}` is called with another number of arguments than its `def` line "
            "lists. Make the two agree; in an exercise, keep the `def` line as it was"
            " given."
        ),
        r"^UFuncTypeError|Cannot cast ufunc": _(
            "An array of whole numbers cannot hold decimals. Create it from decimals,"
            " such as `np.zeros(2)`."
        ),
        r"^AttributeError: .* has no attribute '(?P<name>\w+)'": _(
            "What stands before the dot has nothing named `{name}`. Check the "
            "spelling, capitals included."
        ),
        r"^LinAlgError: Singular": _(
            "These equations have no single solution. A column may repeat others, or "
            "there are fewer examples than parameters."
        ),
        r"^ZeroDivisionError": _(
            "This line divides by zero. Print the divisor, to see where the zero "
            "comes from."
        ),
        r"^OverflowError": _(
            "A number has grown too large. In gradient descent, try a smaller "
            "learning rate, and check the sign of the step."
        ),
        r"^RecursionError": _(
            "A function calls itself without end. Check that it does not use its own "
            "name by mistake."
        ),
        r"^EndlessLoop": _(
            "This loop ran so long that it was stopped. Check that each turn changes "
            "what its condition tests, or take fewer steps."
        ),
        r"^ModuleNotFoundError: No module named '(?P<name>[\w.]+)'": _(
            "There is no library named `{name}` here. Check the spelling, or do this "
            "step with NumPy."
        ),
        r"^EOFError": _(
            "`input()` has no keyboard to read here. Write the value in the code "
            "instead."
        ),
    }


def name_advice(error: NameError, name: str) -> str:
    known = list(vars(builtins))
    for frame, _line in list(traceback.walk_tb(error.__traceback__))[-1:]:
        known = [*frame.f_locals, *frame.f_globals, *known]
    known = [each for each in known if not each.startswith("_")]
    close = [each for each in known if each.lower() == name.lower()]
    if name in IMPORTS:
        fix = _("Put `{line}` at the top.", line=IMPORTS[name])
    elif meant := OTHER_LANGUAGES.get(name) or next(iter(close), None):
        fix = _("Did you mean `{name}`?", name=meant)
    elif len(name) > 2 and callable(vars(np).get(name)):
        fix = _("Did you mean `{name}`?", name=f"np.{name}")
    elif close := difflib.get_close_matches(name, {*known} - {name}, n=1, cutoff=0.75):
        fix = _("Did you mean `{name}`?", name=close[0])
    else:
        fix = _("Check its spelling, or give it a value before this line.")
    return _("Python does not know the name `{name}`. {fix}", name=name, fix=fix)


def advice_for(error: BaseException) -> str:
    """Empty for an error that is not in the table."""
    if type(error) is NameError and error.name:
        return name_advice(error, error.name)
    for pattern, advice in advice_by_pattern().items():
        if found := re.search(pattern, f"{type(error).__name__}: {error}"[:500]):
            return advice.format(**found.groupdict())
    return ""
