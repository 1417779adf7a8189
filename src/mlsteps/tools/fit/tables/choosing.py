"""Which columns are x, and which is y."""

from mlsteps.tools.fit.tables import words
from mlsteps.tools.fit.tables.columns import Column
from mlsteps.tools.fit.tables.layout import no_table
from mlsteps.tools.language import InputError, _, lesson_pointer

USABLE = ("number", "date", "index")  # as features, from the most welcome down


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
    for column in columns:
        if wanted == str(column.position + 1):
            return column
    known = ", ".join(
        f"{c.position + 1} = {c.name}" for c in columns if c.kind in USABLE
    )
    raise InputError(
        _(
            "There is no column {name!r}. The columns of numbers: {known}",
            name=wanted,
            known=known,
        )
    )


def unusable(column: Column) -> InputError:
    """Why the column cannot be fitted."""
    if column.count("formula"):
        return InputError(
            _(
                "{name} holds formulas with no stored value, from line {line} on. "
                "Open the workbook in a spreadsheet program, and save it again.",
                name=column.name,
                line=min(tally.line for tally in column.of_kind("formula").values()),
            )
        )
    if column.kind == "unreadable":
        first = min(column.of_kind("garbled", "text").values(), key=lambda t: t.line)
        return InputError(
            _(
                "{name} cannot be read as numbers: line {line} has {cell!r}. "
                "Correct it, or choose other columns with --x and --y.",
                name=column.name,
                line=first.line,
                cell=first.cell[:30],
            )
        )
    return InputError(
        _(
            "{name} does not hold numbers. Choose other columns with --x and --y.",
            name=column.name,
        )
    )


def require_target(column: Column) -> None:
    if column.kind == "class":
        message = _(
            "{name} holds two classes, yes and no. Predicting a class is a job for "
            "logistic regression. To fit a line to another column, choose it with --y.",
            name=column.name,
        )
        raise InputError(f"{message} {lesson_pointer('logistic-regression')}")
    if column.kind not in ("number", "index"):
        raise unusable(column)


def natural_target(free: list[Column]) -> Column:
    """The last column that is meant to hold answers, whether or not it can be read."""
    meant = [
        column
        for column in free
        if column.kind == "number"
        or (column.headers and not words.REMARKS.fullmatch(column.name))
        or (not column.headers and column.kind != "empty")
    ]
    meant = [column for column in meant if column.kind != "index"]
    if meant and meant[-1].kind in ("class", "empty"):
        return meant[-1]
    for column in reversed(meant):
        is_identifier = words.IDENTIFIER.fullmatch(column.name)
        if column.kind == "number" or (
            column.kind == "unreadable" and not is_identifier
        ):
            return column
    raise no_table()


def natural_features(free: list[Column]) -> list[Column]:
    """All the measurements; failing those, the first date, or else the first id."""
    broken = [column for column in free if column.kind == "unreadable"]
    for column in broken:
        if column.count("formula"):
            raise unusable(column)
    numbers, dated, ids = ([c for c in free if c.kind == kind] for kind in USABLE)
    if broken and not (numbers or dated):
        raise unusable(broken[0])
    if found := numbers or dated[:1] or ids[:1]:
        return found
    raise InputError(_("One column of numbers must be left for x, and one for y."))


def choose(columns: list[Column], xs: list[str], y: str | None) -> list[Column]:
    """The features, then y."""
    features = [find_column(columns, name) for name in xs]
    free = [column for column in columns if column not in features]
    target = natural_target(free) if y is None else find_column(columns, y)
    require_target(target)
    for column in features:
        if column.kind not in USABLE:
            raise unusable(column)
        if [*features, target].count(column) > 1:
            raise InputError(_("{name} is chosen twice.", name=column.name))
    if not features:
        features = natural_features([c for c in free if c is not target])
        for column in features:
            # This refuses a name that is used twice, as by two tables side by side.
            if column.headers:
                find_column(columns, column.name)
    return [*features, target]
