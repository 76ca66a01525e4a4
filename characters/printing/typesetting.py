"""This module turns HTML into a PDF. WeasyPrint is not thread-safe: only the worker imports it."""

from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import weasyprint
from weasyprint.text.fonts import FontConfiguration

from characters.printing.fields import finish_fields
from characters.printing.jobs import Job, Printed
from characters.printing.shortcuts import refuse_damaged_pictures
from eda_site.paths import STATIC


class OwnFiles(weasyprint.URLFetcher):  # type: ignore[misc]
    """This fetcher reads only our static files. WeasyPrint's would read any, and the network."""

    def fetch(self, url: str, headers: Any = None) -> Any:
        parts = urlsplit(url)
        is_local = parts.scheme == "file" and not parts.netloc
        if parts.scheme == "data" or (is_local and _is_ours(parts.path)):
            return super().fetch(url, headers)
        raise ValueError("Only our own static files can be printed.")


def _is_ours(path: str) -> bool:
    return Path(url2pathname(path)).resolve().is_relative_to(STATIC.resolve())


refuse_damaged_pictures()
_fetcher = OwnFiles()
_fonts = FontConfiguration()


@cache
def _stylesheet(path: str) -> Any:
    return weasyprint.CSS(filename=STATIC / path, font_config=_fonts, url_fetcher=_fetcher)


def typeset(job: Job) -> Printed:
    options = {
        "stylesheets": [_stylesheet(path) for path in job.stylesheets],
        "attachments": [
            weasyprint.Attachment(
                file_obj=BytesIO(file.content),
                name=file.name,
                description=file.description,
                relationship="Source",
            )
            for file in job.attachments
        ],
        "pdf_forms": job.fillable,
        "pdf_tags": True,
    }
    # JSON can carry half of a surrogate pair, which no font library takes.
    text = job.html.encode(errors="replace").decode()
    document = weasyprint.HTML(string=text, url_fetcher=_fetcher).render(_fonts, **options)
    content = document.write_pdf(finisher=finish_fields, **options)
    return Printed(content, len(document.pages))
