"""Characters that need no seven steps."""

from characters.files.ready_made import ready_mades
from characters.models import Character
from characters.operations.acting import Intent, Refusal
from characters.operations.copies import store_record
from rules.loading import current_rulebook


def take_ready_made(intent: Intent, heritage: str, *, as_draft: bool = False) -> Character:
    """Give the player their own copy of this heritage's ready-made character."""
    record = ready_mades(current_rulebook()).get(heritage)
    if not record:
        raise Refusal("That ready-made character is not on offer. Choose another.")
    return store_record(intent, record, as_draft=as_draft)
