"""Which columns are x, and which is y."""

from mlsteps.tools.fit.tables.columns import Column
from mlsteps.tools.language import InputError, _


def find_column(columns: list[Column], wanted: str) -> Column:
    """By its name; failing that, by its position from 1."""
    for fold in (str.strip, lambda text: "".join(text.split()).casefold()):
        named = [c for c in columns if fold(wanted) in map(fold, [c.name, *c.headers])]
        if len(named) > 1:
            places = ", ".join(str(column.position + 1) for column in named)
            message = _(
                "Columns {places} are all named {name!r}: choose one by its number.",
                places=places,
                name=wanted,
            )
            raise InputError(message)
        if named:
            return named[0]
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(columns):
        return columns[int(wanted) - 1]
    known = ", ".join(f"{c.position + 1} = {c.name}" for c in columns if c.is_numeric)
    raise InputError(
        _(
            "There is no column {name!r}. The columns of numbers: {known}",
            name=wanted,
            known=known,
        )
    )


def choose(columns: list[Column], xs: list[str], y: str | None) -> list[Column]:
    """The features, then y. Row numbers and ids are left out unless they are needed."""
    features = [find_column(columns, name) for name in xs]
    answers = [] if y is None else [find_column(columns, y)]
    named = features + answers
    for column in named:
        if not column.is_numeric:
            raise InputError(_("{name} does not hold numbers.", name=column.name))
        if named.count(column) > 1:
            raise InputError(_("{name} is chosen twice.", name=column.name))
    free = [column for column in columns if column.is_numeric and column not in named]
    measured = [column for column in free if not column.is_index]
    free = measured if len(measured) >= (not features) + (not answers) else free
    answers = answers or free[-1:]
    features = features or [column for column in free if column not in answers]
    if not features or not answers:
        raise InputError(_("One column of numbers must be left for x, and one for y."))
    return features + answers
