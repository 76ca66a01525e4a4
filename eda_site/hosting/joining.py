"""This module joins a script or a stylesheet with those that it imports, to send them as one.

The sources are plain modules and stylesheets, which a browser can also load one by one. Joined
modules share a scope, so their top-level names must differ.
"""

import re
from pathlib import Path

from django.contrib.staticfiles.finders import find
from rcssmin import cssmin
from rjsmin import jsmin

# Every page has loaded this module, and it must run only once.
_SHARED = "site.js"
# These go at its head. They are no modules, so until then a page needs a tag for each.
LIBRARIES = ("django_htmx/htmx-2.min.js", "vendor/idiomorph-ext.min.js")
_IMPORT = re.compile(r'^(?:@?import|export \*) [^"\n]*"\./([\w.-]+)";$', re.MULTILINE)


def minified(source: Path) -> str:
    """Return all that is sent for this script or stylesheet, without comments and spaces."""
    if source.suffix == ".css":
        return str(cssmin(joined(source)))
    names = LIBRARIES if source.name == _SHARED else ()
    libraries = [Path(str(find(name))).read_text("utf-8") for name in names]
    return ";\n".join([*libraries, jsmin(joined(source))])


def joined(source: Path) -> str:
    """Return the file's text, with each import replaced by its file in the order that they run."""
    seen = {source.name}

    def text_of(path: Path) -> str:
        return _IMPORT.sub(replace, path.read_text("utf-8"))

    def replace(line: re.Match[str]) -> str:
        if line[1] == _SHARED:
            return line[0]
        is_new = line[1] not in seen
        seen.add(line[1])
        return text_of(source.with_name(line[1])) if is_new else ""

    return text_of(source)


def imported_files(folder: Path) -> set[str]:
    """Return the names of the static files that are sent only within others."""
    sources = [*folder.glob("js/*.js"), *folder.glob("css/*.css")]
    return set(LIBRARIES) | {
        f"{source.parent.name}/{name}"
        for source in sources
        for name in _IMPORT.findall(source.read_text("utf-8"))
        if name != _SHARED
    }
