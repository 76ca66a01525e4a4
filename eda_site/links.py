"""Sign-in links. Only a secret's digest is stored, so each showing makes a new one."""

import secrets
from hashlib import sha256

from django.urls import reverse

from eda_site.models import SignInLink, User


def new_secret() -> str:
    """192 random bits for a link of any kind. Hex survives chat programs that read _ as markup."""
    return secrets.token_hex(24)


def digest_of(secret: str) -> str:
    # A secret this long needs neither salt nor a slow hash.
    return sha256(secret.encode()).hexdigest()


def new_sign_in_link(user: User) -> str:
    """The path of a new link, which signs in as this user until they revoke it."""
    secret = new_secret()
    SignInLink.objects.create(digest=digest_of(secret), user=user)
    return reverse("link", args=[secret])


def user_of_link(secret: str) -> User | None:
    return User.objects.filter(links__digest=digest_of(secret)).first()
