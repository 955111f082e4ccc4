"""A loopback proxy before the tests' PostgreSQL, which can fall silent without closing anything."""

import socket
import threading
from contextlib import suppress

from sqlalchemy import make_url


class Proxy:
    def __init__(self, location):
        url = make_url(location)
        self.is_silent = False
        self.greetings = []  # each connection's start-up message
        self._target = f"{url.query['host']}/.s.PGSQL.5432"
        self._sockets = [socket.create_server(("127.0.0.1", 0))]
        port = self._sockets[0].getsockname()[1]
        self.location = (
            f"postgresql://barbu@127.0.0.1:{port}/{url.database}"
            "?sslmode=disable&gssencmode=disable&connect_timeout=2"
        )
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, server = self._sockets[0].accept()[0], socket.socket(socket.AF_UNIX)
                self._sockets += client, server
                server.connect(self._target)
                self.greetings.append(client.recv(4096, socket.MSG_PEEK))
                for ends in ((client, server), (server, client)):
                    threading.Thread(target=self._forward, args=ends, daemon=True).start()

    def _forward(self, source, target):
        """A connection that has met the silence stays dead for good."""
        with suppress(OSError):
            while data := source.recv(65536):
                if self.is_silent:
                    return
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)
