"""These classes drive the system's Firefox and WebKit, which Playwright cannot.

Each browser is given a proxy on a closed port for all but loopback, so whatever its maker has it
fetch in the background goes nowhere.
"""

import json
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import count

import websocket
from selenium import webdriver
from selenium.common import JavascriptException
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.command import Command

from tests.servers import at_home_in

WIDTH, HEIGHT = 390, 844
PATIENCE = 60


class ScriptError(Exception):
    """A script could not be run in the page, as happens while it is being replaced."""


class Firefox:
    """Firefox speaks WebDriver BiDi itself, so it needs no geckodriver."""

    PREFERENCES = {
        "app.normandy.enabled": False,
        "app.update.enabled": False,
        "browser.download.alwaysOpenPanel": False,
        "browser.download.folderList": 2,
        "browser.region.update.enabled": False,
        "browser.safebrowsing.downloads.enabled": False,
        "datareporting.policy.dataSubmissionEnabled": False,
        "dom.push.connection.enabled": False,
        "extensions.update.enabled": False,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "network.dns.disabled": True,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.type": 1,
        "network.trr.mode": 5,
        "pdfjs.disabled": True,
        "toolkit.telemetry.enabled": False,
    }

    def __init__(self, stack, folder):
        port = stack.enter_context(_closed_port())
        preferences = self.PREFERENCES | {
            "network.proxy.http_port": port,
            "network.proxy.ssl_port": port,
            "browser.download.dir": str(folder),
        }
        lines = (f"user_pref({json.dumps(list(pair))[1:-1]});\n" for pair in preferences.items())
        (folder / "user.js").write_text("".join(lines))
        program = shutil.which("firefox-esr") or "firefox"
        command = [program, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
        stack.enter_context(_running(command, env=at_home_in(folder)))
        address = folder / "WebDriverBiDiServer.json"
        deadline = time.monotonic() + PATIENCE
        while not (address.exists() and address.read_text()):
            assert time.monotonic() < deadline, "Firefox did not start."
            time.sleep(0.1)
        url = "ws://127.0.0.1:{ws_port}/session".format(**json.loads(address.read_text()))
        connection = websocket.create_connection(url, PATIENCE, suppress_origin=True)
        self._socket, self._ids = stack.enter_context(closing(connection)), count(1)
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        viewport = {"width": WIDTH, "height": HEIGHT}
        self._send("browsingContext.setViewport", context=self._tab, viewport=viewport)

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv())
        if reply["type"] == "error":
            raise ScriptError(reply["message"])
        return reply["result"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def back(self):
        self._send("browsingContext.traverseHistory", context=self._tab, delta=-1)

    def perform(self, source):
        self._send("input.performActions", context=self._tab, actions=[source])

    def evaluate(self, promise):
        target = {"context": self._tab}
        reply = self._send("script.evaluate", expression=promise, target=target, awaitPromise=True)
        if reply["type"] == "exception":
            raise ScriptError(reply["exceptionDetails"]["text"])
        return reply["result"]["value"]

    def screenshot(self):
        return self._send("browsingContext.captureScreenshot", context=self._tab)["data"]


class WebKit:
    """This is WebKitGTK, the engine of an iPhone's browsers, on a display of its own."""

    def __init__(self, stack, folder):
        xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
        display = stack.enter_context(_running(xvfb, stdout=subprocess.PIPE, text=True))
        env = at_home_in(folder) | {
            "DISPLAY": f":{display.stdout.readline().strip()}",
            "GDK_BACKEND": "x11",
            # Without a graphics card, compositing takes most of the time.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        options, closed = webdriver.WebKitGTKOptions(), stack.enter_context(_closed_port())
        nowhere = dict.fromkeys(("httpProxy", "sslProxy"), f"127.0.0.1:{closed}")
        options.proxy = Proxy(nowhere | {"noProxy": ["127.0.0.1"]})
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
        self._driver = stack.enter_context(webdriver.WebKitGTK(options, service))
        self._driver.set_window_size(WIDTH, HEIGHT)
        self.goto, self.back = self._driver.get, self._driver.back
        self.screenshot = self._driver.get_screenshot_as_base64

    def perform(self, source):
        self._driver.execute(Command.W3C_ACTIONS, {"actions": [source]})

    def evaluate(self, promise):
        try:
            return self._driver.execute_script(f"return {promise}")
        except JavascriptException as error:
            raise ScriptError(error.msg) from error


@contextmanager
def opened(kind, folder):
    folder.mkdir()
    with ExitStack() as stack:
        yield kind(stack, folder)


@contextmanager
def _running(command, stdout=subprocess.DEVNULL, **options):
    with subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def _closed_port():
    """Hold a port without listening on it, so that every connection to it is refused."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
