"""`make pictures`: the README's screenshots and sample sheet, from a real server with the demo."""

import json
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests.chromium import find_chromium
from tests.servers import ROOT, Host

PICTURES = ROOT / "docs/pictures"
BJORN = ROOT / "tests/cases/bjorn-100-xp.json"
PHONE = {"width": 360, "height": 800}
LAPTOP = {"width": 1180, "height": 800}
GAP = 24


def opened(browser, site, viewport, scheme):
    return browser.new_page(
        base_url=site, viewport=viewport, color_scheme=scheme, device_scale_factor=1.5
    )


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()
        page.wait_for_load_state("networkidle")


def import_bjorn(page):
    """The address of his sheet."""
    page.goto("/import/")
    page.set_input_files("[type=file]", BJORN)
    press(page, "Look inside", "Import")
    page.wait_for_url("**/characters/*/")
    sheet = page.url
    press(page, "Show my link", "I have saved it")
    page.locator("#nudge").wait_for(state="detached")
    return sheet


def seen(page, path):
    page.goto(path)
    page.evaluate("document.fonts.ready")
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def side_by_side(name, *pictures):
    framed = [ImageOps.expand(picture.convert("RGB"), 2, "#8a7a66") for picture in pictures]
    width = sum(picture.width + GAP for picture in framed) - GAP
    whole = Image.new("RGBA", (width, max(picture.height for picture in framed)))
    left = 0
    for picture in framed:
        whole.paste(picture, (left, 0))
        left += picture.width + GAP
    whole.save(PICTURES / f"{name}.webp", quality=88)


def screenshots(host):
    demo = json.loads(host.run("demo", "--json").stdout)
    with host.serve() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        player = opened(browser, server.url, LAPTOP, "light")
        sheet = import_bjorn(player)
        whole, talents = seen(player, sheet), seen(player, f"{sheet}talents/")
        player.set_viewport_size(PHONE)
        player.emulate_media(color_scheme="dark")
        side_by_side("sheet", whole, seen(player, f"{sheet}play/"))

        gm = opened(browser, server.url, LAPTOP, "dark")
        gm.goto(demo["gm"])
        press(gm, "Sign in")
        side_by_side("talents-and-party", talents, seen(gm, demo["party"]))


def sample_sheet(host):
    pdf = PICTURES / "sample-sheet.pdf"
    done = host.run("pdf", BJORN, "-o", pdf)
    assert done.returncode == 0, done.stderr
    pages = pypdfium2.PdfDocument(pdf)
    side_by_side("sample-sheet", *(page.render(scale=1.6).to_pil() for page in pages))


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        screenshots(Host(Path(folder)))
        sample_sheet(Host(Path(folder)))
