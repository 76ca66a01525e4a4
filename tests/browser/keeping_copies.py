"""These helpers look into what the service worker has stored."""

import pytest
from playwright.sync_api import Error

KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      const { pathname, search } = new URL(request.url);
      const isPage = pathname.endsWith("/");
      kept[pathname + search] = isPage ? await (await cache.match(request)).text() : "";
    }
  }
  return kept;
}"""


def wait_until_kept(page, holds):
    """Wait until `holds` is true of the stored texts, by address."""
    for _ in range(200):
        try:
            kept = page.evaluate(KEPT)
        except Error as error:
            # A read fails if the device is cleared in the middle of it, and so proves nothing.
            seen = f"could not be read: {error.message}"
        else:
            if holds(kept):
                return
            seen = f"holds {list(kept) or 'nothing'}"
        page.wait_for_timeout(200)
    pytest.fail(f"The device {seen}.")


def wait_for_copies(page):
    """Wait until the device holds just what the server lists."""
    wanted = page.evaluate("async () => (await fetch('/offline/copies.json')).json()")["addresses"]
    wait_until_kept(page, lambda kept: {a for a in kept if ".jpg" not in a} == set(wanted))
