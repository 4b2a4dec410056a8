from typing import Any

from django import forms

from wizard.core.documents.flatten import flattened
from wizard.core.quoting import shortened
from wizard.library.content import Content
from wizard.site.text import Prose


class MessageForm(forms.Form):
    text = Prose(label="Message to the reviewer", max_length=4000, required=False)


class CommentForm(forms.Form):
    text = Prose(label="Comment or reason", max_length=4000, required=False)
    parameter = forms.ChoiceField(label="About", required=False)

    def __init__(self, contents: list[Content], data: Any = None) -> None:
        """A comment may be about any key of these revisions, so also about one that was removed."""
        super().__init__(data)
        results = [result for each in contents for result in each.all_results]
        named = (
            f"{result.format.title}: {shortened(key, 120)}"
            for result in results
            for key in flattened(result.format, result.document)
        )
        choices = [("", "The whole revision"), *((name, name) for name in dict.fromkeys(named))]
        self.fields["parameter"].choices = choices  # type: ignore[attr-defined]
