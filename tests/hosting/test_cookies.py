"""A browser sends every cookie of a host to all of its ports."""

import re
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor

from tests.hosting.hosts import kept, later, succeed


def jar_of(server) -> CookieJar:
    return next(h for h in server.opener.handlers if isinstance(h, HTTPCookieProcessor)).cookiejar


def form_at(server, path):
    page = server.fetch(path).text
    return urlencode(dict(re.findall(r'name="(csrfmiddlewaretoken|seen)" value="(\w+)"', page)))


def test_a_site_and_its_restored_copy_leave_each_others_cookies_alone(new_host, tmp_path):
    ours, copy = later(new_host()), later(new_host())
    succeed(ours.run("backup", tmp_path / "eda.gz"))
    succeed(copy.run("restore", tmp_path / "eda.gz"))
    with ours.serve() as first, copy.serve() as second:
        second.opener = first.opener
        first.fetch("/later/keep", b"")
        form = form_at(first, "/account/")

        second.fetch("/later/keep", b"")
        second.fetch("/sign-out/", form_at(second, "/sign-out/").encode())
        assert "You are signed out" not in first.fetch("/").text
        assert not {"sessionid", "csrftoken", "messages"} & {c.name for c in jar_of(first)}
        assert "You are signed out" in second.fetch("/").text

        assert (kept(first)["you"], kept(second)["you"]) == (1, None)
        assert first.fetch("/account/links/new/", form.encode()).status == 200
        name = re.search(r'data-csrf-cookie="(\w+)"', first.fetch("/").text)[1]
        assert name in {cookie.name for cookie in jar_of(first)}
