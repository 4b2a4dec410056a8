"""What shows that a file in a folder holds Data Fusion's runtime arguments."""

from collections.abc import Iterable

from wizard.core.catalog.model import Json, Product
from wizard.core.readers.task_signs import TaskSigns
from wizard.vendors.datafusion.lines import keys_in

# Kafka Connect has the same keys without this. Other programs have it before keys of their own.
PREFIX = "source.connector."


class DataFusionSigns(TaskSigns):
    file_names = {"datafusion": "datafusion"}
    words = (PREFIX,)

    def in_json(self, product: Product, value: Json) -> bool:
        return isinstance(value, dict) and _has_argument(product, value)

    def in_text(self, product: Product, text: str) -> bool:
        return _has_argument(product, keys_in(text))


def _has_argument(product: Product, keys: Iterable[str]) -> bool:
    known = product.main_format.parameters
    return any(key.startswith(PREFIX) and key in known for key in keys)
