"""Follows every link of the reference, as a crawler that ignored robots.txt would."""

from urllib.parse import urldefrag, urljoin

import pytest
from bs4 import BeautifulSoup, SoupStrainer

from rules.reference.chapters import CHAPTERS
from tests.cast import BOOK

pytestmark = pytest.mark.slow


def crawl(client, root):
    """The ids on each page below the root, and every link to one with the page that has it."""
    ids, links, waiting = {}, {}, [root]
    while waiting:
        address = waiting.pop()
        if address in ids:
            continue
        response = client.get(address)
        assert response.status_code == 200, f"{address}, linked from {links.get(address)}"
        page = BeautifulSoup(response.content, "html.parser", parse_only=SoupStrainer("main"))
        ids[address] = {found["id"] for found in page.select("[id]")}
        for link in page.select("a[href]"):
            target = urljoin(address, link["href"])
            # One step into sorting is enough: its combinations have no end.
            if target.startswith(root) and not ("?" in target and "?" in address):
                links[target] = address
                waiting.append(urldefrag(target).url)
    return ids, links


def test_every_link_leads_somewhere_and_every_rule_is_reached(client, book):
    ids, links = crawl(client, "/rules/")
    for target, source in links.items():
        address, anchor = urldefrag(target)
        assert not anchor or anchor in ids[address], f"{target}, linked from {source}"
    rules = {f"/rules/{kind}/{slug}/" for kind in CHAPTERS for slug in getattr(BOOK, kind)}
    assert len(rules) > 400
    assert rules <= set(ids)
