"""This query lets a template's address keep working once the template is in the bestiary."""

from dataclasses import replace

from characters.engine.table.calls import Table
from characters.engine.table.scene import EnemyTemplate
from rules.packs import pack_revision_of


def with_moved_template(table: Table, party_id: str, piece_id: int) -> Table:
    """Return the table as if the template with this id were still on it. Never store the result."""
    if piece_id and not table.scene.get(piece_id) and piece_id <= table.scene.made:
        for creature in pack_revision_of(party_id).pack.homebrew.creatures:
            if creature.slug.endswith(f"-kept-{piece_id}"):
                template = replace(EnemyTemplate.of(creature), id=piece_id)
                return replace(table, scene=table.scene.after({piece_id: template}))
    return table
