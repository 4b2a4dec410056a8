"""How `apply` says no."""

from wizard.core.messages import Sentences, Text


class ApplyError(Exception):
    """`apply` does not start, or does not go on. The text is safe to print."""

    def __init__(self, *sentences: Text, why: str = "refused") -> None:
        self.text = Sentences(sentences)
        self.why = why  # for the record of the run: the vendor's code, or a word of ours
        super().__init__(self.text)
