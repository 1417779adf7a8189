"""What a block's Run button calls. The other end is docs/assets/js/python/running.js.

A block always runs as it would in the whole program: straight after the blocks above
it, as they now read, whatever was run before. It has no limit on its work, since a long
loop cannot be told from an endless one: the reader ends it with the page's Stop button.
"""

import ast
import base64
import builtins
import contextlib
import io
import pickle
import sys
import tempfile
import warnings
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from mlsteps.tools.check.clean_state import CleanState
from mlsteps.tools.check.guard import replaced
from mlsteps.tools.check.output import LimitedOutput
from mlsteps.tools.language import LANGUAGE
from mlsteps.tools.page.checkpoints import Checkpoint, files_here
from mlsteps.tools.page.drawing import Easel
from mlsteps.tools.page.errors import describe
from mlsteps.tools.page.stand_ins import Importer, NeedsMatplotlib, lacking

Json = dict[str, Any]

MAX_SOUNDS = 12
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Block:
    name: str  # empty for a scratch block
    code: str

    @property
    def filename(self) -> str:
        return f"<block {self.name}>"


@dataclass(frozen=True)
class Stage:
    """The state after a block."""

    block: Block | None
    checkpoint: Checkpoint
    style: Json = field(default_factory=dict)  # matplotlib's settings


def write_files(files: dict[str, str]) -> None:
    for name, content in files.items():
        Path(name).write_bytes(base64.b64decode(content))


def unpack(packed: str) -> Any:
    """A value from the build, which came from this site as the code itself did."""
    value = pickle.loads(zlib.decompress(base64.b64decode(packed)))
    if isinstance(value, np.ndarray) and value.dtype == np.int64:
        # The browser's own integers have 32 bits, and np.bincount takes no others.
        narrow = value.astype(np.intp)
        return narrow if np.array_equal(narrow, value) else value
    return value


def evaluate(statements: list[ast.stmt], filename: str, names: Json) -> Any:
    """Run the statements. If the last is a bare expression, return its value."""
    last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if statements and isinstance(final := statements[-1], ast.Expr):
        statements, last = statements[:-1], final.value
    body = compile(ast.Module(statements, []), filename, "exec")
    ending = compile(ast.Expression(last), filename, "eval")
    try:
        exec(body, names)
        return eval(ending, names)
    except SystemExit as error:
        if error.code:
            raise
        return None


def ends_in_call(statements: list[ast.stmt]) -> bool:
    match statements:
        case [*_, ast.Expr(ast.Call())]:
            return True
    return False


def new_sounds(before: dict[Path, bytes]) -> dict[str, str]:
    sounds = [
        (path.name, base64.b64encode(content).decode())
        for path, content in sorted(files_here().items())
        if path.suffix.lower() == ".wav" and before.get(path) != content
    ]
    return dict(sounds[:MAX_SOUNDS])


class Session:
    """One lesson's names and files. `lesson` is from lessonkit/pages/blocks.py."""

    def __init__(self, lesson: Json, has_matplotlib: bool) -> None:
        self.lesson = lesson
        self.folder = tempfile.TemporaryDirectory()
        self.easel = Easel(lesson["labels"]) if has_matplotlib else None
        self.importer = Importer(lesson["libraries"], has_matplotlib)
        self.names: Json = {
            "__name__": "__main__",
            "__builtins__": vars(builtins) | {"__import__": self.importer},
        }
        with contextlib.chdir(self.folder.name):
            write_files(lesson["data"])
            self.stages = [Stage(None, Checkpoint(self.names, None))]
        self.current: Stage | None = None  # the stage that nothing has run since

    def rewind(self, above: list[Block]) -> int:
        """Forget the stages that do not lead to these blocks. Count those that do."""
        while True:
            last, done = self.stages[-1], [stage.block for stage in self.stages[1:]]
            is_usable = last.checkpoint.is_exact or last is self.current
            if is_usable and done == above[: len(done)]:
                return len(done)
            self.stages.pop()

    def execute(self, block: Block) -> Any:
        """Run the block, and return the value of its last line, if that has one."""
        statements = ast.parse(block.code, block.filename).body
        built = self.lesson["built"].get(block.name)
        if built:  # it needs a library that the browser lacks
            statements = [s for s in statements if isinstance(s, DEFINITIONS)]
        value = evaluate(statements, block.filename, self.names)
        if built:
            write_files(built["files"])
            for name, packed in built["values"].items():
                self.names[name] = unpack(packed) if packed else lacking(built["needs"])
        # A last call such as `plt.hist(x)` or `save_sound(name, x)` was made for its
        # figure or its file, not for its value.
        is_drawing = self.easel and self.easel.has_open_figure()
        is_for_effect = is_drawing or isinstance(value, Path)
        return None if is_for_effect and ends_in_call(statements) else value

    def advance(self, block: Block, figures: list[Json] | None) -> str:
        """Run a block from the last stage, and add the stage that it reaches.

        Returns its last line's value as `print` would show it. Pass no `figures` for a
        block whose results the reader will not see.
        """
        last, easel, self.current = self.stages[-1], self.easel, None
        drawing = easel.collecting(last.style, figures) if easel else None
        with drawing or contextlib.nullcontext():
            with CleanState():
                last.checkpoint.restore()
                value, shown = self.execute(block), LimitedOutput()
                if value is not None and figures is not None:
                    shown.write(str(value) or repr(value))
                reached = Checkpoint(self.names, last.checkpoint)
            stage = Stage(block, reached, easel.settings() if easel else {})
        self.stages.append(stage)
        self.current = stage
        return shown.shown()

    def step(self, blocks: list[Block]) -> Json:
        """Run the first of the blocks that has to be run."""
        place = self.rewind(blocks[:-1])
        block, before = blocks[place], self.stages[-1].checkpoint.files
        is_seen = self.importer.is_seen = place == len(blocks) - 1
        output, warned = LimitedOutput(), LimitedOutput()
        figures: list[Json] = []
        value, fault = "", {"explanation": "", "error": ""}
        with contextlib.chdir(self.folder.name):
            try:
                with captured(output, warned):
                    value = self.advance(block, figures if is_seen else None)
            except NeedsMatplotlib:
                return {"wants": "matplotlib"}
            except BaseException as error:
                codes = {each.filename: each.code for each in blocks}
                fault = describe(error, codes, block.filename)
            if not is_seen and not fault["error"]:
                return {"next": place + 1}
            sounds = new_sounds(before)
        shown = {"output": output.shown(), "warnings": warned.shown(), "value": value}
        return {"block": place, "figures": figures, "sounds": sounds} | shown | fault


def captured(output: LimitedOutput, warned: LimitedOutput) -> contextlib.ExitStack:
    def show(message: Any, category: type, *place: Any) -> None:
        print(f"{category.__name__}: {message}", file=warned)

    stack = contextlib.ExitStack()
    stack.enter_context(contextlib.redirect_stdout(output))
    stack.enter_context(contextlib.redirect_stderr(warned))
    stack.enter_context(replaced(sys, "stdin", io.StringIO()))  # there is no keyboard
    stack.enter_context(warnings.catch_warnings())
    stack.enter_context(replaced(warnings, "showwarning", show))
    return stack


sessions: dict[str, Session] = {}  # by the address of their lesson


def run(request: Json) -> Json:
    """Take one step towards running the last of the request's `blocks`.

    The answer `wants` the lesson or matplotlib; or names the `next` block to run; or
    has the results of one `block`: the last, or one above it that failed.
    """
    LANGUAGE.set(request["language"])
    address, has_matplotlib = request["address"], request["matplotlib"]
    session = sessions.get(address)
    if session and (session.easel or not has_matplotlib):
        return session.step([Block(**block) for block in request["blocks"]])
    if lesson := session.lesson if session else request["lesson"]:
        sessions[address] = Session(lesson, has_matplotlib)
        return {"next": 0}
    return {"wants": "lesson"}
