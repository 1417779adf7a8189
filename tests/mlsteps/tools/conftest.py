import json
from types import SimpleNamespace

import pytest

from mlsteps.tools.cli import main
from mlsteps.tools.language import LANGUAGE


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `mlsteps NAME FILE ...` in an empty folder, on a file with this content."""
    monkeypatch.chdir(tmp_path)

    def run(name, content, *options, file="table.csv"):
        if content is not None:
            data = content if isinstance(content, bytes) else content.encode()
            (tmp_path / file).write_bytes(data)
        status = main([name, file, "--lang", "en", *options])
        out, err = capsys.readouterr()
        data = json.loads(out) if "--json" in options and out else None
        return SimpleNamespace(status=status, out=out, err=err, json=data)

    yield run
    LANGUAGE.set("en")
