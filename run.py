"""Serve or test the course, with nothing installed but Python and pip.

    python run.py serve [options of `mkdocs serve`]
    python run.py test [options of pytest]

The first run installs what it needs into .course-env, a virtual environment in this
folder. It uses your pip, and so your mirror, and leaves your own Python as it is.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".course-env"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COMMANDS = {  # the extra of pyproject.toml that each needs, and what it runs
    "serve": ("site", ["mkdocs", "serve"]),
    "test": ("test", ["pytest"]),
}
INSTALL_FAILED = """
The install failed: see pip's message above. Run this command again to resume.
It needs pip 22.3 or later (on Debian or Ubuntu: sudo apt install python3-pip).
安装失败，原因见上面 pip 的提示。再次运行这条命令即可继续。
如果下载太慢，可先设置镜像：pip config set global.index-url 镜像地址"""


def fingerprint(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:16]


def install(extra: str) -> None:
    """Each finished step leaves a stamp, so a stopped install is never trusted."""
    made = ENVIRONMENT / f"made-{fingerprint(sys.version, ROOT)}"
    if not (made.exists() and PYTHON.exists()):
        # Without pip, because Debian ships that step apart, as python3-venv.
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
        made.touch()
    settings = (ROOT / "pyproject.toml").read_bytes()
    installed = ENVIRONMENT / f"{extra}-{fingerprint(settings)}"
    if not installed.exists():
        print("Installing into .course-env. This happens once.", flush=True)
        pip = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
        options = ["--no-user", "--no-warn-script-location", "-e", f".[{extra}]"]
        if subprocess.call([*pip, "install", *options], cwd=ROOT):
            sys.exit(INSTALL_FAILED)
        installed.touch()


def main(command: str = "", *options: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"This is Python {sys.version.split()[0]}: 3.11 or later is needed.")
    if command not in COMMANDS:
        sys.exit(__doc__)
    extra, arguments = COMMANDS[command]
    variables = {**os.environ, "NO_MKDOCS_2_WARNING": "1"}
    try:
        install(extra)
        program = [str(PYTHON), "-m", *arguments, *options]
        return subprocess.call(program, cwd=ROOT, env=variables)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
