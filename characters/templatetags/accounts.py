"""This filter tells whether a user should be urged to save a way to sign in."""

from django import template

from characters.queries.holdings import owns_or_runs_anything
from eda_site.models import User

register = template.Library()


@register.filter
def could_lose_things(user: object) -> bool:
    return isinstance(user, User) and not user.has_way_back and owns_or_runs_anything(user)
