"""A person at a browser. EDA_SCREENSHOTS names a folder in which to keep what they see."""

import os
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from django.conf import settings
from playwright.sync_api import expect

from tests.cast import client_of

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 860}
# Handing over all that passed would take as long as the check.
VIOLATIONS = "axe.run({resultTypes: ['violations'], preload: false}).then((all) => all.violations)"

expect.set_options(timeout=20_000)


class Visitor:
    def __init__(self, context, site, user):
        self.page, self._site = context.new_page(), site
        if user:
            self.become(client_of(user))
        self.complaints = []
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", self._heed)

    def become(self, client):
        """Be signed in as this test client is, or not at all."""
        self.page.context.clear_cookies()
        if session := client.cookies.get(settings.SESSION_COOKIE_NAME):
            cookie = {"name": session.key, "value": session.value, "url": self._site}
            self.page.context.add_cookies([cookie])

    def _heed(self, message):
        if "Content Security Policy" in message.text:
            self.complaints.append(message.text)

    @property
    def top(self):
        """The open panel, or else the page. A search in it goes on in a panel that opens late."""
        return self.page.locator("#panel[open], body:not(:has(#panel[open])) #page")

    def press(self, name, exact=True):
        """Click the link or button with this name, and wait for what it starts."""
        named = {"name": name, "exact": exact}
        top = self.top
        top.get_by_role("button", **named).or_(top.get_by_role("link", **named)).first.click()
        self.settle()

    def download(self, name):
        """What pressing this link or button saves."""
        named = {"name": name, "exact": True}
        control = self.top.get_by_role("button", **named).or_(self.top.get_by_role("link", **named))
        with self.page.expect_download(timeout=120_000) as download:
            control.first.click(timeout=120_000)
        return download.value.path().read_bytes()

    def type(self, label, text):
        self.top.get_by_label(label, exact=True).fill(str(text))

    def settle(self):
        expect(
            self.page.locator(".htmx-request, .htmx-settling, .unstyled, .sending")
        ).to_have_count(0)
        self.page.wait_for_load_state()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def check(self, name):
        """The page fits its width and passes axe."""
        self.settle()
        faults = self.faults(name)
        assert not faults, "\n".join(faults)

    def faults(self, name):
        if folder := os.environ.get("EDA_SCREENSHOTS"):
            path = Path(folder) / f"{name}-{self.page.viewport_size['width']}.png"
            whole = not self.page.locator("#panel[open]").count()
            self.page.screenshot(path=path, full_page=whole, animations="disabled")
        overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        faults = [f"{name} is wider than the screen"] if self.page.evaluate(overflow) > 0 else []
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        results = AxeResults({"violations": self.page.evaluate(VIOLATIONS)})
        if results.violations_count:
            faults.append(f"{name}: {results.generate_report()}")
        return faults
