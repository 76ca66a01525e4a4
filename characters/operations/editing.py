"""Saving typed texts without overwriting newer ones."""

from characters.operations.acting import Refusal


class EditedElsewhere(Refusal):
    """Carries the texts that were saved meanwhile, so that the player can see both."""

    def __init__(self, saved: dict[str, str]) -> None:
        super().__init__(
            "This was changed somewhere else after you opened it. Your text is still here, "
            "with the other version below it. Save again to keep yours."
        )
        self.saved = saved


def merge_texts(
    saved: dict[str, str], seen: dict[str, str], typed: dict[str, str]
) -> dict[str, str]:
    """Take each text that the player changed from what they saw, and leave the others be."""
    edits = {key: text for key, text in typed.items() if text != seen[key]}
    if clashes := {key: saved[key] for key in edits if saved[key] not in (seen[key], edits[key])}:
        raise EditedElsewhere(clashes)
    return saved | edits
