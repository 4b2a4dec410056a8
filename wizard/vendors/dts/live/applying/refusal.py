"""How `apply` says no."""

from wizard.core.messages import Sentences, Text


class ApplyError(Exception):
    """`apply` does not start, or does not go on. The text is safe to print."""

    def __init__(self, *sentences: Text, code: str = "refused") -> None:
        self.text = Sentences(sentences)
        self.code = code  # for the record of the run
        super().__init__(self.text)
