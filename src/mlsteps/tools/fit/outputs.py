"""Write new files all or not at all, and never over something unasked."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from mlsteps.tools.language import InputError, _


def is_open_as(path: Path, file: BinaryIO) -> bool:
    """True through links too, and for a file that was redirected to standard input."""
    with contextlib.suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(file.fileno()))
    return False


def require_free(targets: list[Path], source: BinaryIO, force: bool) -> None:
    for target in targets:
        if is_open_as(target, source):
            raise InputError(
                _("{path} is the input. Choose another name.", path=target)
            )
        if (
            target.is_dir()
            or [t.resolve() for t in targets].count(target.resolve()) > 1
        ):
            raise InputError(_("{path} is taken. Choose another name.", path=target))
        if os.path.lexists(target) and not force:
            raise InputError(
                _("{path} exists. Add --force to replace it.", path=target)
            )


@contextlib.contextmanager
def drafts(targets: list[Path]) -> Iterator[dict[Path, Path]]:
    """A draft beside each target. They take the targets' places if all goes well."""
    with contextlib.ExitStack() as stack:
        paths = {}
        for target in targets:
            try:
                scratch = tempfile.TemporaryDirectory(
                    dir=target.parent, prefix=".mlsteps-"
                )
            except OSError as error:
                message = _(
                    "Cannot write {path}: {reason}", path=target, reason=error.strerror
                )
                raise InputError(message) from None
            paths[target] = Path(stack.enter_context(scratch)) / target.name
        yield paths
        for target, draft in paths.items():
            draft.replace(target)
