"""The enemy templates on each party's table become creatures of its homebrew."""

import secrets
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.utils.text import slugify


def creature_columns(template: dict[str, Any]) -> dict[str, Any]:
    """A template of the first release has four numbers, and so one attack with no name."""
    first, *others = template.get("attacks") or [{"name": "Attack"}]
    first |= {"score": template["attack"], "damage": template["damage"]}
    stem = slugify(template["name"].replace("_", " "))[:60].strip("-") or "entry"
    later = ("shield", "reactions", "ip", "attributes", "abilities")
    return {
        # The template's old address finds the creature by the end of this.
        "slug": f"{stem}-kept-{template['id']}",
        "name": template["name"],
        "text": template["notes"],
        "hp": template["max_hp"],
        "defense": template["defense"],
        "attacks": [first, *others],
        **{key: template[key] for key in later if key in template},
    }


def move_templates(apps: Apps, _: object) -> None:
    packs, creatures = (apps.get_model("rules", name).objects for name in ("Pack", "Creature"))
    scenes = apps.get_model("characters", "StoredScene").objects
    for party in list(scenes.values_list("party", flat=True)):
        stored = scenes.get(party=party)
        pieces = stored.scene["pieces"]
        if not (templates := [piece for piece in pieces if piece["piece"] == "kept"]):
            continue
        packs.update_or_create(slug=party, defaults={"revision": secrets.token_hex(16)})
        for template in templates:
            creatures.create(pack_id=party, **creature_columns(template))
        stored.scene["pieces"] = [piece for piece in pieces if piece["piece"] != "kept"]
        stored.save(update_fields=["scene"])


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0027_encounters"),
        ("rules", "0007_bestiary"),
    ]

    operations = [migrations.RunPython(move_templates, migrations.RunPython.noop)]
