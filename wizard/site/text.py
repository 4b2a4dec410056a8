"""Form fields for what people write: names, notes and comments."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from wizard.core.secrets import speaks_of_secret


def validate_no_secret(text: str) -> None:
    if speaks_of_secret(text):
        raise ValidationError(
            _("This seems to hold a password or key, and secrets are never kept. Take it out.")
        )


class Line(forms.CharField):
    """Takes one line, and drops the control characters that a header or a terminal would act on."""

    default_validators = [validate_no_secret]

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        one_line = " ".join(text.split())
        return "".join(character for character in one_line if character.isprintable())


class Prose(forms.CharField):
    """Takes several lines. A browser ends each with CRLF, which becomes LF."""

    default_validators = [validate_no_secret]
    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        return text.replace("\r\n", "\n")
