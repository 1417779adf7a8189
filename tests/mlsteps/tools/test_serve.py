import http.client
from types import SimpleNamespace

import pytest

from lessonkit.pages.assets import RUNTIME_MANIFEST
from mlsteps.tools import serve
from tests.serving import serving

FILES = {
    "index.html": "home",
    "404.html": "lost",
    "en/index.html": "English",
    "a.wav": "0123456789",
    "a.js": "",
    "a.wasm": "",
}


@pytest.fixture(scope="module")
def get(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served") / "site"
    (folder / "en").mkdir(parents=True)
    (folder.parent / "private.txt").write_text("private")
    for name, text in FILES.items():
        (folder / name).write_text(text)

    def get(path, **headers):
        connection = http.client.HTTPConnection(address.removeprefix("http://"))
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode(), response.headers

    with serving(serve.site_application(folder)) as address:
        yield get


def test_a_range_request_gets_that_range(get):
    status, body, headers = get("/a.wav", Range="bytes=2-4")
    assert (status, body, headers["Content-Range"]) == (206, "234", "bytes 2-4/10")


def test_a_folder_gives_its_index(get):
    assert get("/en/")[:2] == (200, "English")
    assert get("/en")[2]["Location"] == "en/"


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/a.wav", "audio/wav"),
        ("/a.js", "text/javascript"),
        ("/a.wasm", "application/wasm"),
    ],
)
def test_media_types(get, path, kind):
    assert get(path)[2].get_content_type() == kind


@pytest.mark.parametrize("path", ["/none", "/%00", "/%ff", "/../private.txt"])
def test_any_other_address_gets_the_404_page_quietly(get, path, caplog):
    assert get(path)[:2] == (404, "lost") and not caplog.records


def test_it_says_when_the_site_has_no_python(tmp_path, monkeypatch, capsys):
    server = SimpleNamespace(effective_port=8000, run=lambda: None)
    monkeypatch.setattr(serve, "make_server", lambda *_: server)
    (tmp_path / "index.html").touch()
    serve.serve("127.0.0.1", 8000, tmp_path)
    assert "Install Node.js" in capsys.readouterr().err
    (tmp_path / RUNTIME_MANIFEST).parent.mkdir(parents=True)
    (tmp_path / RUNTIME_MANIFEST).touch()
    serve.serve("127.0.0.1", 8000, tmp_path)
    assert not capsys.readouterr().err
