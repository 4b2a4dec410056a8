"""How a vendor's JSON and text files are told from all the others in a folder."""

import re
from collections.abc import Mapping

from wizard.core.catalog.model import Json, Product

KEY = re.compile(r'"([\w.]{1,80}+)\\*+"\s*+:')


class TaskSigns:
    """Nobody has said that such a file is ours, so a key that other programs use is no sign."""

    # By the end of a file's name, without its `.json`: the format that the name announces.
    file_names: Mapping[str, str] = {}
    # In lower case. A file with none of these, and none of those names, is not even decoded.
    words: tuple[str, ...] = ()

    def in_json(self, product: Product, value: Json) -> bool:
        """Return whether `value` is surely one of the vendor's documents, requests or replies."""
        return False

    def in_broken_json(self, product: Product, text: str) -> bool:
        """Return whether a text that cannot be read as JSON was meant to be one of those."""
        return self.in_json(product, dict.fromkeys(keys_anywhere(text)))

    def in_text(self, product: Product, text: str) -> bool:
        """Return whether a text that is not meant as JSON is surely a document."""
        return False


def keys_anywhere(text: str) -> set[str]:
    """Return the keys of broken JSON, at any level and however often they are escaped."""
    return set(KEY.findall(text))
