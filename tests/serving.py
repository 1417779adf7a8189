"""`mlsteps serve`'s own server, in a thread."""

import contextlib
import threading

from mlsteps.tools.serve import make_server


@contextlib.contextmanager
def serving(application):
    server = make_server(application, "127.0.0.1", 0)
    threading.Thread(target=server.run, daemon=True).start()
    yield f"http://127.0.0.1:{server.effective_port}"
    server.trigger.pull_trigger(server.close)  # in the server's own thread
