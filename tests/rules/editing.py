"""Changing a copy of the fixtures."""

import yaml


def rewrite(folder, plural, change):
    path = folder / f"{plural}.yaml"
    rows = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    path.write_text(yaml.safe_dump(change(rows)))


def edit(folder, plural, slug, /, **fields):
    def change(rows):
        next(row for row in rows if row["fields"]["slug"] == slug)["fields"].update(fields)
        return rows

    rewrite(folder, plural, change)
