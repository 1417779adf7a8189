"""Keep a learner's code from changing anything outside a scratch folder.

This guards against accidents. It is no sandbox: code that means harm can get round it.
"""

import contextlib
import functools
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

from mlsteps.tools.language import _

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# Python's audit events that change files, with the places of their path arguments.
FILE_EVENTS = {
    "os.chflags": [0],
    "os.chmod": [0],
    "os.chown": [0],
    "os.link": [0, 1],
    "os.mkdir": [0],
    "os.remove": [0],
    "os.removexattr": [0],
    "os.rename": [0, 1],
    "os.rmdir": [0],
    "os.setxattr": [0],
    "os.symlink": [0, 1],
    "os.truncate": [0],
    "os.utime": [0],
    "shutil.rmtree": [0],
    "sqlite3.connect": [0],
    "_winapi.CopyFile2": [1],
    "_winapi.CreateJunction": [0, 1],
}
PROCESS_EVENTS = {
    "os.exec",
    "os.fork",
    "os.forkpty",
    "os.kill",
    "os.killpg",
    "os.posix_spawn",
    "os.spawn",
    "os.startfile",
    "os.system",
    "subprocess.Popen",
    "webbrowser.open",
    "_winapi.CreateProcess",
}
NETWORK_EVENTS = {
    "socket.bind",
    "socket.connect",
    "socket.getaddrinfo",
    "socket.gethostbyaddr",
    "socket.gethostbyname",
    "socket.getnameinfo",
    "socket.sendmsg",
    "socket.sendto",
}

scratch_folders: list[Path] = []  # the last is in force; with none, all is allowed


def refuse_process(*arguments: Any) -> NoReturn:
    raise PermissionError(_("the checker does not let code start or stop a process"))


def require_scratch(path: Any) -> None:
    if isinstance(path, int):  # a file that is already open
        return
    name = os.fsdecode(path)
    place = os.path.realpath(name.removeprefix("file:"))  # SQLite takes an address
    is_inside = Path(place).is_relative_to(scratch_folders[-1])
    if not is_inside and name != os.devnull:
        raise PermissionError(
            _("the checker does not let code change {path}", path=name)
        )


def audit(event: str, arguments: tuple[Any, ...]) -> None:
    if not scratch_folders:
        return
    if event == "open":
        path, mode, flags = arguments
        # An open folder lets later calls name its files without a path to check.
        is_folder = mode is None and Path(os.fsdecode(path)).is_dir()
        if flags & WRITING or is_folder:
            require_scratch(path)
    elif event in FILE_EVENTS:
        for place in FILE_EVENTS[event]:
            require_scratch(arguments[place])
    elif event in PROCESS_EVENTS:
        refuse_process()
    elif event in NETWORK_EVENTS:
        raise PermissionError(_("the checker does not let code use the network"))


@functools.cache  # a hook cannot be removed, so there is one for the whole process
def install_hook() -> None:
    sys.addaudithook(audit)


@contextlib.contextmanager
def replaced(owner: Any, name: str, value: Any) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


@contextlib.contextmanager
def guarded() -> Iterator[None]:
    """Work in a new, empty folder. What would reach past it raises PermissionError."""
    install_hook()
    with contextlib.ExitStack() as stack:
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        folder = Path(stack.enter_context(scratch)).resolve()
        stack.enter_context(contextlib.chdir(folder))
        stack.enter_context(replaced(tempfile, "tempdir", str(folder)))
        with contextlib.suppress(ImportError):
            import _posixsubprocess  # multiprocessing calls it with no audit event

            stack.enter_context(replaced(_posixsubprocess, "fork_exec", refuse_process))
        scratch_folders.append(folder)
        stack.callback(scratch_folders.pop)
        yield
