"""A player finds controls by their words, and works them with a real pointer and real keys."""

import json
import os
import time
from base64 import b64decode
from contextlib import suppress
from pathlib import Path

from tests.browser.webdriver.browsers import PATIENCE, ScriptError

IS_SETTLED = """() => document.readyState === "complete"
  && !document.querySelector(".htmx-request, .htmx-settling, .unstyled, [aria-busy=true]")"""
# This gives the middle of the control, once nothing covers it and it has stopped moving.
PLACE_OF = """async (name) => {
  const words = (control) => (control.ariaLabel ?? (control.labels?.[0] ?? control).textContent)
    .replace(/\\s+/g, " ").trim();
  const top = document.querySelector("dialog[open]") ?? document;
  const shown = [...top.querySelectorAll("a, button, summary, input, textarea")]
    .filter((control) => control.checkVisibility());
  const control = shown.find((one) => words(one) === name)
    ?? shown.find((one) => words(one).startsWith(name));
  if (!control) return null;
  const middle = () => {
    const box = control.getClientRects()[0];
    return [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
  };
  const isClear = () => control.contains(document.elementFromPoint(...middle()));
  if (!isClear()) control.scrollIntoView({ block: "center" });
  const before = middle();
  await new Promise((resolve) => setTimeout(resolve, 30));
  return `${before}` === `${middle()}` && isClear() && before;
}"""
SHOWS = """(text, within) => [...document.querySelectorAll(within)]
  .map((part) => part.innerText.replace(/\\s+/g, " ").toLowerCase())
  .some((shown) => shown.includes(text.toLowerCase()))"""


class Player:
    def __init__(self, browser):
        self.browser = browser

    def run(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        promise = f"Promise.resolve({call}).then((value) => JSON.stringify(value ?? null))"
        return json.loads(self.browser.evaluate(promise) or "null")

    def wait_for(self, function, *arguments):
        deadline = time.monotonic() + PATIENCE / 2
        while time.monotonic() < deadline:
            with suppress(ScriptError):
                if value := self.run(function, *arguments):
                    return value
            time.sleep(0.05)
        self.photograph("failure")
        shown = self.run("() => `${location.href}\\n${document.body.innerText}`")
        raise AssertionError(f"Waited in vain for {arguments or function} at {shown}")

    def sees(self, text, within="body"):
        self.wait_for(SHOWS, text, within)

    def is_at(self, part):
        """Wait for a page that has this part, and for all that it is still doing."""
        self.wait_for(f"(part) => document.querySelector(part) && ({IS_SETTLED})()", part)

    def press(self, *names):
        for name in names:
            self.wait_for(IS_SETTLED)
            self.tap(name)

    def tap(self, name):
        """Press a control without waiting for what is under way."""
        x, y = self.wait_for(PLACE_OF, name)
        moves = [
            {"type": "pointerMove", "x": x, "y": y, "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.browser.perform({"type": "pointer", "id": "mouse", "actions": moves})

    def type(self, label, text):
        self.tap(label)
        self.run("() => document.activeElement.select()")
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self.browser.perform({"type": "key", "id": "keyboard", "actions": keys})

    def photograph(self, name):
        if folder := os.environ.get("EDA_SCREENSHOTS"):
            path = Path(folder) / f"{type(self.browser).__name__.lower()}-{name}.png"
            path.write_bytes(b64decode(self.browser.screenshot()))
