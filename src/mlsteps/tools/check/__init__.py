"""Judges a learner's code by what it does, and names the mistake.

`runner.check` is the centre. The command reaches it through `options`, `child` and
`worker`; the page, through `browser`. For a class, `homework` finds the files, and
`classroom` makes a table of their reports.

An exercise is defined by `exercise`, run by `answers`, and judged by `marking` and
`comparing`. Any other program goes to `linear_regression`. Both give `verdicts`,
which `report` puts into words; `explaining` does that for Python's own errors.

While a learner's code runs, `guard` protects the machine, `deadline` stops endless
loops, `output` caps its printing, and `clean_state` undoes its changes to Python.
"""
