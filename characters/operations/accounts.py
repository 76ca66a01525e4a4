"""These operations name, merge and delete accounts."""

from django.db import IntegrityError, transaction

from characters.models import Action, Character, LogLine, StashTransfer
from characters.models.keys import new_revision
from characters.operations.acting import MOST_CHARACTERS, Refusal, touch_party
from characters.operations.parties.seats import bring_seats, leave_all
from characters.queries.holdings import account_contents, empty_guests
from eda_site.models import User
from eda_site.passwords import folded

GUESTS_AT_ONCE = 500


def confirm_link_saved(user: User) -> None:
    """Record that the user has saved a sign-in link, unless it has been revoked since."""
    if not User.objects.filter(pk=user.pk, links__isnull=False).update(kept_link=True):
        raise Refusal("That link has been revoked. Show a new one, and keep that.")


def name_account(user: User, name: str, password: str) -> None:
    """Set the user's name and, unless it is empty, their password."""
    changes = {"username": name, "folded_name": folded(name)}
    if password:
        user.set_password(password)
        changes["password"] = user.password
    try:
        with transaction.atomic():
            User.objects.filter(pk=user.pk).update(**changes)
    except IntegrityError as error:
        raise Refusal("Somebody here has that name already. Choose another.") from error


def merge_accounts(guest: User, account: User) -> None:
    """Merge the guest into the account.

    The guest's links are deleted: they never open the account.
    """
    with transaction.atomic():
        locked = _lock([guest.pk, account.pk])
        if account not in locked:
            raise Refusal("That account has been deleted. You still have everything here.")
        if not any(user == guest and user.is_guest for user in locked):
            return
        if Character.objects.filter(owner__in=locked).count() > MOST_CHARACTERS:
            raise Refusal(f"That would be over {MOST_CHARACTERS} characters for one player.")
        bring_seats(guest, account)
        Character.objects.filter(owner=guest).update(owner=account, revision=new_revision())
        Action.objects.filter(author=guest).update(author=account)
        LogLine.objects.filter(author=guest).update(author=account)
        StashTransfer.objects.filter(author=guest).update(author=account)
        guest.successions.update(chosen_by=account)
        User.objects.filter(pk=guest.pk).delete()


def delete_account(user: User, seen: str) -> None:
    """Delete the user, if `seen` is still the fingerprint of all that they would lose."""
    with transaction.atomic():
        _lock([user.pk])
        # A GM hands a character over under the party's lock.
        for party_id in user.seats.order_by("party").values_list("party", flat=True):
            touch_party(party_id)
        if account_contents(user).mark != seen:
            raise Refusal("What you have has changed since this page was opened. Look again.")
        leave_all(user)
        User.objects.filter(pk=user.pk).delete()


def clear_guests() -> int:
    """Delete the guests who have no character and no seat, and count them."""
    cleared = 0
    while ids := list(empty_guests().values_list("pk", flat=True)[:GUESTS_AT_ONCE]):
        with transaction.atomic():
            # Ask again under the lock: one of them may be saving a first character.
            _lock(ids)
            _, deleted = empty_guests().filter(pk__in=ids).delete()
            cleared += deleted.get(User._meta.label, 0)
    return cleared


def _lock(ids: list[int]) -> list[User]:
    # `no_key` lets a write that holds one of their characters finish, and so avoids a deadlock.
    rows = User.objects.select_for_update(no_key=True)
    return list(rows.filter(pk__in=ids).order_by("pk"))


# These names were released, and programs may use them.
keep_link = confirm_link_saved
bring_along = merge_accounts
