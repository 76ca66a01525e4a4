"""This module makes a visitor a guest user when they first save something."""

from django.contrib.auth import login
from django.http import HttpRequest

from eda_site.limits import GUESTS, client_of, spend
from eda_site.models import User


def new_guest(*, is_stand_in: bool = False) -> User:
    guest = User(is_stand_in=is_stand_in)
    guest.set_unusable_password()
    guest.save()
    return guest


def user_or_new_guest(request: HttpRequest) -> User:
    if isinstance(request.user, User):
        return request.user
    spend(GUESTS, client_of(request))
    guest = new_guest()
    login(request, guest)
    return guest
