"""This tag links one step of creation to another."""

from django import template
from django.template.context import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.views.step_frame import StepLink

register = template.Library()


@register.simple_block_tag(takes_context=True)
def step_link(context: Context, content: SafeString, to: StepLink, look: str = "") -> SafeString:
    """Link to another step. On a step that has typed fields, it is a button that saves first."""
    key = SafeString(' accesskey="n"' if "next" in look.split() else "")
    if form := context.get("typing_form"):
        button = '<button class="{}" form="{}" name="then" value="{}"{}>{}</button>'
        return format_html(button, look, form, to.slug, key, content)
    if to.url:
        return format_html('<a class="{}" href="{}"{}>{}</a>', look, to.url, key, content)
    return format_html('<span class="{}">{}</span>', look, content)
