"""A plain file server on loopback, as any static host: a sub-path, and no rewrites."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        del self.headers["If-Modified-Since"]  # a test may change a file twice in one second
        if status := self.server.error_for(self.path):
            self.send_error(status)
        elif self.server.allows(self.path):
            self.server.asked.append(self.path)
            super().do_GET()

    def log_message(self, *arguments):
        pass


class StaticHost(ThreadingHTTPServer):
    """Serves the site in `root/games/barbu`.

    A path that `allows` refuses gets no answer, and one that `error_for` gives a status gets that.
    """

    SUB_PATH = "games/barbu"

    def __init__(self, root, port=0):
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=root))
        self.url = f"http://127.0.0.1:{self.server_port}/{self.SUB_PATH}/"
        self.asked = []
        self.allows = lambda path: True
        self.error_for = lambda path: None
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, request, client_address):
        pass  # a browser may hang up at any time

    def stop(self):
        self.shutdown()
        self.server_close()

    def __exit__(self, *exception):
        self.stop()
