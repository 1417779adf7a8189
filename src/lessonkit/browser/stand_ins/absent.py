"""The error for what has no stand-in."""

from collections.abc import Callable
from typing import Any, NoReturn


def absent(what: str) -> Callable[..., NoReturn]:
    def refuse(*_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError(
            f"{what} does not work in the page. Run this on your own computer."
        )

    return refuse
