"""What shows that a file in a folder describes Huawei's Kafka destination."""

from wizard.core.catalog.model import Json, Product
from wizard.core.readers.task_signs import TaskSigns, keys_anywhere

# Each key alone is one that other programs have too.
NESTED = "additionalConfig"
TELLING_NESTED_KEYS = {"batchnum", "columnAsKey", "featureTag", "startEndMark"}
TELLING_TOGETHER = {"topic", "dataFormat", "keyIndex"}


class HuaweiSigns(TaskSigns):
    file_names = {"huawei-kafka": "huawei-kafka"}
    words = ("additionalconfig", "keyindex")

    def in_json(self, product: Product, value: Json) -> bool:
        if not isinstance(value, dict):
            return False
        nested = value.get(NESTED)
        return _are_telling(set(value), set(nested) if isinstance(nested, dict) else set())

    def in_broken_json(self, product: Product, text: str) -> bool:
        keys = keys_anywhere(text)
        return _are_telling(keys, keys if NESTED in keys else set())


def _are_telling(keys: set[str], nested_keys: set[str]) -> bool:
    return keys >= TELLING_TOGETHER or bool(nested_keys & TELLING_NESTED_KEYS)
