"""These forms sign a browser in and out, and name or delete an account."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from characters.queries.holdings import AccountContents
from eda_site.models import USERNAME_LENGTH, User
from eda_site.passwords import folded

PASSWORD_LENGTH = 1000
_AS_TYPED = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}


def _name_field() -> forms.CharField:
    return forms.CharField(max_length=USERNAME_LENGTH, widget=forms.TextInput(_AS_TYPED))


def _password_field(autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(max_length=PASSWORD_LENGTH, strip=False, widget=widget, **options)


class LeaveGuestForm(forms.Form):
    """This is the base of any form after which the browser is no longer the guest that it was.

    `guest` is what they have, if anything. The form holds only if it showed them just that.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, guest: AccountContents | None) -> None:
        self.guest, mark = guest, guest.mark if guest else ""
        self.is_stale = data is not None and bool(guest) and data.get("seen") != mark
        if data is not None:
            data = data.copy()
            data["seen"] = mark
        super().__init__(data, initial={"seen": mark})

    def clean(self) -> None:
        if self.is_stale:
            raise forms.ValidationError(
                "This browser has characters that the page did not show. Look again, then go on."
            )


class SwitchAccountForm(LeaveGuestForm):
    """This form switches to another account, and can merge the guest's characters into it."""

    bring = forms.BooleanField(
        label="Bring my characters and parties along",
        help_text="They move into that account for good, so tick this only if it is yours.",
        required=False,
    )

    def __init__(self, data: Any, guest: AccountContents | None) -> None:
        super().__init__(data, guest)
        if not guest:
            del self.fields["bring"]


class SignInForm(SwitchAccountForm):
    """This form signs in with a name and a password."""

    name = _name_field()
    password = _password_field("current-password")
    field_order = ["name", "password"]


class NameAndPasswordForm(forms.Form):
    """This form sets a name and password. It asks for no old one, since that may be forgotten."""

    name = _name_field()
    password = _password_field("new-password", help_text="At least 8 characters.")

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, initial={"name": user.username})
        if user.has_usable_password():
            password = self.fields["password"]
            password.label, password.required = "New password", False
            password.help_text += " Leave it empty to keep the one that you have."

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.isprintable():
            raise forms.ValidationError("That name has a character that cannot be seen.")
        if folded(name) == "guest":
            raise forms.ValidationError("Everyone without a name is a guest. Choose another.")
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if password:
            validate_password(password)
        return password


class DeleteAccountForm(forms.Form):
    """This form confirms that an account is to be deleted."""

    sure = forms.BooleanField(
        label="I understand that this cannot be undone",
        error_messages={"required": "Tick this to delete the account."},
    )


class PlayerSearchForm(forms.Form):
    """This form takes the host's search for a player."""

    q = forms.CharField(max_length=100, required=False)
