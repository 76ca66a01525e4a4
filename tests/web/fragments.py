"""Hold a page's fragments as static/js/fragments.js does."""

import re

_FRAGMENT = re.compile(r"<!--fragment (\w+)-->(?=(.*?<!--/\1-->))", re.DOTALL)


class HeldPage:
    """A page that a browser shows, and that each reply patches."""

    def __init__(self, address, html="", site="http://testserver"):
        self.address, self.site, self.html, self._fragments = address, site, "", {}
        self.patch(html)

    @property
    def headers(self):
        return {
            "HX-Request": "true",
            "HX-Current-URL": self.site + self.address,
            "Eda-Fragments": " ".join(self._fragments),
        }

    def patch(self, reply):
        self.html = re.sub(r"<!--held (\w+)-->", lambda held: self._fragments[held[1]], reply)
        self._fragments = {found[1]: found[0] + found[2] for found in _FRAGMENT.finditer(self.html)}
        return self.html
