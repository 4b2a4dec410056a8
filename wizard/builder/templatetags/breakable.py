from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
def breakable(name: str) -> SafeString:
    """Let a long name, such as a resource's address, break after a dot or an underscore."""
    escaped = escape(name)
    return mark_safe(escaped.replace(".", ".<wbr>").replace("_", "_<wbr>"))
