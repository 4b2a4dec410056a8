"""What a command gets when a cloud or the wizard's server fails it."""

from wizard.core.messages import Text


class RemoteError(Exception):
    """Its text is safe to print: it holds no key, no password and no terminal escape."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text
