"""This module merges edited texts with those saved meanwhile, so that none is overwritten."""

from characters.operations.acting import Refusal


class EditedElsewhere(Refusal):
    """Two edits of one text conflict. This carries the saved one, so the player can see both."""

    def __init__(self, saved: dict[str, str]) -> None:
        super().__init__(
            "This was changed somewhere else after you opened it. Your text is still here, "
            "with the other version below it. Save again to keep yours."
        )
        self.saved = saved


def merge_texts(
    saved: dict[str, str], seen: dict[str, str], typed: dict[str, str]
) -> dict[str, str]:
    """Do a three-way merge by field: take each text that was edited, and refuse a conflict."""
    edits = {key: text for key, text in typed.items() if text != seen[key]}
    if clashes := {key: saved[key] for key in edits if saved[key] not in (seen[key], edits[key])}:
        raise EditedElsewhere(clashes)
    return saved | edits
