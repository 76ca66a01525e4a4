"""This module makes and revokes sign-in links.

Only a secret's digest is stored, so a link cannot be shown twice.
"""

import secrets
from hashlib import sha256

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import Http404, HttpRequest
from django.urls import reverse

from eda_site.limits import Limit, client_of, spend
from eda_site.models import HostLink, SignInLink, User
from eda_site.sessions import sign_out_others

HOST_KEY = "host"
LINKS_SHOWN = Limit("sign-in links", 600)


def new_secret() -> str:
    """192 random bits for a link of any kind. Hex survives chat programs that read _ as markup."""
    return secrets.token_hex(24)


def digest_of(secret: str) -> str:
    # A secret this long needs neither salt nor a slow hash.
    return sha256(secret.encode()).hexdigest()


def new_sign_in_link(user: User) -> str:
    """The path of a new link, which signs in as this user until they revoke it."""
    secret = new_secret()
    with transaction.atomic():
        # The update also locks the account, which another tab may be joining to another.
        if not User.objects.filter(pk=user.pk).update(is_stand_in=False):
            raise Http404("That account is gone.")
        SignInLink.objects.create(digest=digest_of(secret), user=user)
    return reverse("link", args=[secret])


def link_to_show(request: HttpRequest, user: User) -> str:
    """A new link for a page. Links are kept until revoked, so a client may make only so many."""
    spend(LINKS_SHOWN, client_of(request))
    return new_sign_in_link(user)


def user_of_link(secret: str) -> User | None:
    return User.objects.filter(links__digest=digest_of(secret)).first()


def revoke_links(request: HttpRequest, user: User, *, remove_password: bool = False) -> None:
    """End every link of theirs, and sign out every device but the one that asks.

    Whoever held a link may have set a password. Removing it makes the user a guest again.
    """
    with transaction.atomic():
        account = User.objects.filter(pk=user.pk)
        account.update(kept_link=False)
        if remove_password:
            account.update(username=None, folded_name=None, password=make_password(None))
        user.links.all().delete()
        sign_out_others(request, user)


def new_host_link() -> str:
    """The path of the host's link. The one before it ends, for browsers that used it too."""
    secret = new_secret()
    with transaction.atomic():
        end_host_link()
        HostLink.objects.create(digest=digest_of(secret))
    return reverse("host_link", args=[secret])


def end_host_link() -> None:
    HostLink.objects.all().delete()


def is_host(request: HttpRequest) -> bool:
    digest = request.session.get(HOST_KEY)
    return bool(digest) and HostLink.objects.filter(pk=digest).exists()
