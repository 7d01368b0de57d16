"""A database that is some way off: a proxy on loopback that delays each round trip."""

import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


def _in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


class Distance:
    """`url` is the given one, by way of the proxy. A round trip is a request and whatever answers it."""

    def __init__(self, url, seconds=0.0):
        self.seconds = seconds
        self.connections = 0
        self.carrying = threading.Event()  # while it is clear, the database accepts connections and says nothing
        self.carrying.set()
        target = urlsplit(url)
        self._target = target.hostname, target.port or 5432
        self._listener = socket.create_server(("127.0.0.1", 0))
        user, at, _ = target.netloc.rpartition("@")
        self.url = target._replace(netloc=f"{user}{at}127.0.0.1:{self._listener.getsockname()[1]}").geturl()

    def __enter__(self):
        _in_background(self._accept)
        return self

    def __exit__(self, *error):
        with self._listener, suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                _in_background(self._carry, self._listener.accept()[0])

    def _carry(self, client):
        self.connections += 1
        answered = threading.Event()
        answered.set()

        def before_request():
            self.carrying.wait()
            if answered.is_set():
                answered.clear()
                time.sleep(self.seconds)

        with client, socket.create_connection(self._target) as database:
            _in_background(_pass_on, database, client, answered.set)
            _pass_on(client, database, before_request)


def _pass_on(source, sink, before_each):
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65536):
            before_each()
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
