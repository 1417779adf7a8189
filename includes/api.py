"""Print the docstrings of the package's public names as Markdown."""

import ast
import inspect
from collections.abc import Callable, Iterator

import mlsteps
from lessonkit.pages.includes import Translate, print_in_each_language


def call_form(function: Callable) -> str:
    (node,) = ast.parse(inspect.getsource(function)).body
    for argument in node.args.args:
        argument.annotation = None
    return f"mlsteps.{node.name}({ast.unparse(node.args)})"


def paragraphs(translate: Translate) -> Iterator[str]:
    functions = [getattr(mlsteps, name) for name in mlsteps.__all__]
    for function in sorted(functions, key=lambda f: inspect.getsourcelines(f)[1]):
        yield f"## {function.__name__} {{#{function.__name__}}}"
        yield f"`{call_form(function)}`"
        for part in inspect.getdoc(function).split("\n\n"):
            is_example = part.startswith(">>>")
            yield (
                f"```pycon\n{part}\n```"
                if is_example
                else translate(" ".join(part.split()))
            )


if __name__ == "__main__":
    print_in_each_language(
        __file__, lambda _, translate: "\n\n".join(paragraphs(translate))
    )
