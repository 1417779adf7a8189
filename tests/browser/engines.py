"""The system's Firefox and WebKit, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its Marionette port.
"""

import contextlib
import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass

import pytest

SECONDS = 300  # for one command
TIMEOUTS = {"script": SECONDS * 1000, "implicit": 20_000}
SHIFT, ENTER, RIGHT = "\ue008", "\ue007", "\ue014"
HTTP_PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "FindElement": "element",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
}


@dataclass
class Driver:
    base: str
    send: Callable  # takes a command's name and parameters, and returns its value

    def goto(self, path):
        self.send("Navigate", url=self.base + path)

    def evaluate(self, function, *arguments):
        """Call a JavaScript function, and wait for its result."""
        script = f"return ({function})(...arguments)"
        return self.send("ExecuteScript", script=script, args=arguments)

    def find(self, selector):
        """Waits for the element to appear."""
        found = self.send("FindElement", using="css selector", value=selector)
        return next(iter(found.values()))

    def click(self, selector):
        element = self.find(selector)
        centre = "(s) => document.querySelector(s).scrollIntoView({block: 'center'})"
        self.evaluate(centre, selector)
        self.send("ElementClick", id=element)

    def type(self, selector, text):
        self.send("ElementSendKeys", id=self.find(selector), text=text)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextlib.contextmanager
def listening(command, port, home):
    """Start a program, and give a connection to it."""
    process = subprocess.Popen(
        command,
        env={"PATH": os.environ["PATH"], "HOME": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        for _ in range(600):
            with contextlib.suppress(ConnectionRefusedError):
                connection = socket.create_connection(("127.0.0.1", port), SECONDS)
                break
            time.sleep(0.1)
        else:
            pytest.fail(f"{command} did not start")
        with connection:
            yield connection
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def require(*programs):
    if not all(map(shutil.which, programs)):
        pytest.skip("Install firefox-esr, webkit2gtk-driver, xvfb and xauth")


@contextlib.contextmanager
def firefox(base, home):
    require("firefox-esr")
    port = free_port()
    (home / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = ["firefox-esr", "--headless", "--marionette", "--profile", home]
    with (
        listening(command, port, home) as connection,
        connection.makefile("rb") as file,
    ):

        def receive():
            length = b"".join(iter(lambda: file.read(1) or b":", b":"))
            return json.loads(file.read(int(length)))

        def send(name, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{name}", parameters])
            connection.sendall(f"{len(message)}:{message}".encode())
            _, _, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()  # its greeting
        send("NewSession", timeouts=TIMEOUTS)
        yield Driver(base, send)


@contextlib.contextmanager
def webkit(base, home):
    require("WebKitWebDriver", "xvfb-run")
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    client = http.client.HTTPConnection("127.0.0.1", port, timeout=SECONDS)
    with listening(command, port, home), contextlib.closing(client):

        def post(path, parameters):
            client.request("POST", path, json.dumps(parameters))
            response = client.getresponse()
            value = json.load(response)["value"]
            assert response.status == 200, value
            return value

        def send(name, **parameters):
            path = HTTP_PATHS[name].format(**parameters)
            return post(f"/session/{session['sessionId']}/{path}", parameters)

        wanted = {"alwaysMatch": {"timeouts": TIMEOUTS}}
        session = post("/session", {"capabilities": wanted})
        yield Driver(base, send)


ENGINES = {"firefox": firefox, "webkit": webkit}
