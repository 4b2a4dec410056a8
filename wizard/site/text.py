"""Form fields for what people write: names, notes and comments."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from wizard.core.secrets import speaks_of_secret


def no_secret(text: str) -> None:
    if speaks_of_secret(text):
        raise ValidationError(
            "This seems to hold a password or key, and secrets are never kept. Take it out."
        )


class Line(forms.CharField):
    """One line, with no control character that a header or a terminal would act on."""

    default_validators = [no_secret]

    def to_python(self, value: Any) -> str:
        text = " ".join((super().to_python(value) or "").split())
        return "".join(character for character in text if character.isprintable())


class Prose(forms.CharField):
    default_validators = [no_secret]
    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
