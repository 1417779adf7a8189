"""Undo what a learner's code changes in Python itself, such as `np.sum = 1`.

One process runs program after program, in the page and when a class is marked.
"""

import builtins
import contextlib
import os
import random
import sys
import warnings
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import numpy.random  # NumPy would import it on first use, too late to be saved


def is_within_reach(module: str) -> bool:
    """Whether learners name it. The inner modules of libraries keep their own state."""
    return (
        "." not in module
        or module.startswith("mlsteps.")
        or module in ("numpy.linalg", "numpy.random", "matplotlib.pyplot", "os.path")
    )


def is_made(module: Any) -> bool:
    """To put back a module that was saved in mid-import would be to break it."""
    if not isinstance(module, ModuleType):
        return False
    return not getattr(vars(module).get("__spec__"), "_initializing", False)


class CleanState:
    """`with CleanState():` puts back modules' public names and Python's settings.

    Make it the innermost `with`, since the others need working builtins to end.
    """

    def __enter__(self) -> None:
        self.saved: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {}
        self.save_new_modules()
        self.settings = contextlib.ExitStack()
        for setting in (warnings.catch_warnings(), np.errstate(), np.printoptions()):
            self.settings.enter_context(setting)
        self.settings.callback(os.chdir, Path.cwd())
        self.settings.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        self.settings.callback(random.seed)
        self.settings.callback(np.random.seed)
        sys.path = list(sys.path)  # the original is put back with the other names
        self.plain_import, self.is_importing = builtins.__import__, False
        builtins.__import__ = self.import_and_save

    def save_new_modules(self) -> None:
        for name, module in sys.modules.copy().items():
            if name not in self.saved and is_within_reach(name) and is_made(module):
                self.saved[name] = vars(module), vars(module).copy()

    def import_and_save(self, *arguments: Any, **options: Any) -> Any:
        """A module that is first imported now is saved before it can be changed."""
        if self.is_importing:  # saving waits for the outermost import to end
            return self.plain_import(*arguments, **options)
        self.is_importing, count = True, len(sys.modules)
        try:
            return self.plain_import(*arguments, **options)
        finally:
            self.is_importing = False
            if len(sys.modules) != count:
                self.save_new_modules()

    def __exit__(self, *details: Any) -> None:
        names, original = self.saved["builtins"]
        names.update(original)  # first, for the lines below use builtins
        for names, original in self.saved.values():
            restore(names, original)
        self.settings.close()


def restore(names: dict[str, Any], original: dict[str, Any]) -> None:
    for name, value in original.items():
        if names.get(name, names) is not value and not name.startswith("_"):
            names[name] = value
    for name in names.keys() - original.keys():
        if not name.startswith("_") and not isinstance(names[name], ModuleType):
            del names[name]
