from django import template

from wizard.library.drift.standing import standing_of

register = template.Library()
register.simple_tag(standing_of, name="drift_standing_of")
