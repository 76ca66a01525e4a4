"""This proxy stands between a browser and a site on loopback, and is as bad a network as asked.

    with Proxy(live_server.url) as network:
        player.page.goto(network.url + "/")
        network.round_trip = 0.8
        network.lose("reply", "POST")

Cookies know nothing of ports, so a visitor who is signed in to the site is signed in here too.
"""

import http.client
import select
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy(socketserver.ThreadingTCPServer):
    """Each request has a connection of its own, since browsers retry on one that they reused."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site):
        address = urlsplit(site)
        assert address.hostname in ("localhost", "127.0.0.1"), "It only serves loopback."
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.site = ("127.0.0.1", address.port)
        self.url = f"http://{address.hostname}:{self.server_address[1]}"
        # In seconds. Half is spent on the way there, and half on the way back.
        self.round_trip = 0
        # Given a method and a path, this names what is lost: "request", "reply" or None.
        self.loses = lambda method, path: None
        # The method, the path and what was lost, for each request so far.
        self.log = []
        self.state = "up"
        self.stopped = threading.Event()
        self._losses = []
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.cut()
        self.stopped.set()
        self.shutdown()
        self.server_close()

    def cut(self):
        """Close every connection, those under way and WebSockets included."""
        self.state = "cut"

    def hang(self):
        """Accept connections and answer none. They are closed when the state next changes."""
        self.state = "hanging"

    def mend(self):
        self.state = "up"

    def lose(self, what, method):
        """Lose the next "request" with this method, or its "reply" once the site has acted."""
        self._losses.append((what, method))

    def loss_for(self, method, path):
        with self._lock:
            if not self.is_up():
                lost = "request"
            elif self._losses and self._losses[0][1] == method:
                lost = self._losses.pop(0)[0]
            else:
                lost = self.loses(method, path)
            self.log.append((method, path, lost))
        return lost

    def is_up(self):
        return self.state == "up"

    def travel(self):
        """Spend the time of one way, and return whether the link held."""
        self.stopped.wait(self.round_trip / 2)
        held = self.is_up()
        while self.state == "hanging":
            self.stopped.wait(0.02)
        return held


class _Exchange(socketserver.StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            if line := self.rfile.readline():
                self._forward(line)

    def _forward(self, line):
        proxy = self.server
        method, path, _ = line.decode().split()
        headers = http.client.parse_headers(self.rfile)
        body = self.rfile.read(int(headers.get("Content-Length", 0)))
        lost = proxy.loss_for(method, path)
        if not proxy.travel() or lost == "request":
            return
        if "Upgrade" not in headers:
            del headers["Connection"]
            headers["Connection"] = "close"
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        with socket.create_connection(proxy.site) as site:
            site.sendall(line + head.encode("latin-1") + b"\r\n" + body)
            if "Upgrade" in headers:
                self._tunnel(site)
                return
            reply = b"".join(iter(lambda: site.recv(65536), b""))
        if proxy.travel() and lost != "reply":
            self.wfile.write(reply.replace(b"\r\n", b"\r\nConnection: close\r\n", 1))

    def _tunnel(self, site):
        other_end = {site: self.connection, self.connection: site}
        while self.server.state != "cut":
            for end in select.select(list(other_end), [], [], 0.05)[0]:
                if not (data := end.recv(65536)) or not self.server.travel():
                    return
                other_end[end].sendall(data)
