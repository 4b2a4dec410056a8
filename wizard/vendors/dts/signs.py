"""What shows that a file in a folder is a DTS document, request or reply."""

import re

from wizard.core.catalog.model import Json, Product
from wizard.core.readers.task_signs import TaskSigns, keys_anywhere
from wizard.core.values.free_json import unwrapped
from wizard.vendors.dts.readers.fields import folded

# A key of the catalog counts if it has one of these in it. Any program can have a maxRetryTime.
IN_TELLING_KEYS = (
    "any.sink.",
    "any.source.",
    "anysink",
    "autostartmodules",
    "configkeymap",
    "datacheck",
    "dblist",
    "destkafka",
    "destschemaregistry",
    "destssl",
    "dynamicconfig",
    "enginearchtype",
    "etloperator",
    "fullcheck",
    "fusionoss",
    "hostportctl",
    "isincmigration",
    "isneedaddrowid",
    "isusenewattached",
    "kafkarecordformat",
    "kvstoremode",
    "logmnr",
    "modulesextra",
    "online.ddl",
    "oracletype",
    "original.ddl",
    "privilegemigration",
    "retry.blind",
    "shardendpoint",
    "srcssl",
    "syncarchitecture",
    "targettablemode",
)
# These count only beside other keys of a Reserve, and no foreign one.
COMMON_KEYS = ("desttopic", "filterddl", "maxretrytime", "triggermode")
# What is in the fields of a call, the names in a Parameters document, and a DbList.
IN_CALLS = ("dtsjob", "dts_job", "dtsinstance", "endpointinstancetype", "endpoint_instance_type")
IN_OLDER_CALLS = ("migrationjobid", "synchronizationjobid")
IN_PARAMETERS = ("sink.", "source.", "trans.", "selectdb.", "dts.datamove")
IN_OBJECT_LISTS = ('"all"', '"all\\')

# Fields, by their folded names. A call has one that names its task, and one of the next two sets.
NAMING_FIELDS = {"dtsjobname", "dtsjobid", "dtsinstanceid", "sourceendpointinstancetype"}
TASK_FIELDS = {"sourceendpoint", "destinationendpointinstancetype", "dbobject"}
DOCUMENT_FIELDS = {
    "reserve",
    "reserved",
    "dblist",
    "parameters",
    "jobparameters",
    "datacheckconfigure",
}
OLDER_OBJECT_FIELDS = {"migrationobject", "synchronizationobjects"}
DATABASE_MEMBERS = {"name", "all", "state"}

# In text without backslashes: the two members that each database has, and an entry's module.
NAME_AND_ALL = re.compile(
    r'"name"\s*+:\s*+"[^"]{0,255}+"[\s,]*+"all"\s*+:|"all"\s*+:\s*+\w{4,5}+[\s,]*+"name"\s*+:'
)
MODULE = re.compile(r'"module"\s*+:\s*+"\d\d"')


class DtsSigns(TaskSigns):
    file_names = {
        "reserve": "reserve",
        "dts-parameters": "parameters",
        "db-list": "db-list",
        "db_list": "db-list",
        "dblist": "db-list",
        "data-check": "data-check",
    }
    words = (
        *IN_TELLING_KEYS,
        *COMMON_KEYS,
        *IN_CALLS,
        *IN_OLDER_CALLS,
        *IN_PARAMETERS,
        *IN_OBJECT_LISTS,
    )

    def in_json(self, product: Product, value: Json) -> bool:
        if _is_document(product, value):
            return True
        # A list of tasks may have been cut from its reply.
        first = value[0] if isinstance(value, list) and value else value
        return _is_call(product, first)

    def in_broken_json(self, product: Product, text: str) -> bool:
        keys = keys_anywhere(text)
        if any(_is_telling(product, key) for key in keys):
            return True
        if _names_a_task({folded(key) for key in keys}):
            return True
        unescaped = text.replace("\\", "")
        return bool(NAME_AND_ALL.search(unescaped) or MODULE.search(unescaped))


def _is_call(product: Product, value: Json) -> bool:
    fields = _fields(value)
    fields = _fields(fields.get("body")) or fields  # as an SDK returns a reply
    if _names_a_task(set(fields)):
        return True
    documents = [unwrapped(fields[name]) for name in fields if name in DOCUMENT_FIELDS]
    return any(_is_document(product, document) for document in documents)


def _names_a_task(fields: set[str]) -> bool:
    if "dtsjoblist" in fields or "pulledtask" in fields:
        return True
    if fields & OLDER_OBJECT_FIELDS and not fields.isdisjoint(IN_OLDER_CALLS):
        return True  # it is not read, but the report names it
    return bool(fields & NAMING_FIELDS and fields & (TASK_FIELDS | DOCUMENT_FIELDS))


def _is_document(product: Product, value: Json) -> bool:
    if isinstance(value, list):
        return any(_is_parameter(product, entry) for entry in value)
    if not isinstance(value, dict) or not value:
        return False
    if any(_is_telling(product, key) for key in value):
        return True
    if len(value) > 1 and value.keys() <= product.formats["reserve"].parameters.keys():
        return any(key.lower() in COMMON_KEYS for key in value)
    entries = list(value.values())
    return any(map(_has_tables, entries)) or all(map(_is_whole_database, entries))


def _is_telling(product: Product, key: str) -> bool:
    lower_case = key.lower()
    if not any(word in lower_case for word in IN_TELLING_KEYS):
        return False
    for fmt in (product.formats["reserve"], product.formats["data-check"]):
        if key in fmt.containers or fmt.field_key(key) in fmt.parameters:
            return True
    return False


def _is_parameter(product: Product, entry: Json) -> bool:
    members = _fields(entry)
    name = members.get("name")
    if "module" not in members or not isinstance(name, str):
        return False
    return any(key.endswith(f"/{name}") for key in product.formats["parameters"].parameters)


def _has_tables(entry: Json) -> bool:
    if not isinstance(entry, dict) or "all" not in entry:
        return False
    return isinstance(entry.get("Table"), dict) or "dml_op" in entry or "ddl_op" in entry


def _is_whole_database(entry: Json) -> bool:
    return isinstance(entry, dict) and {"name", "all"} <= entry.keys() <= DATABASE_MEMBERS


def _fields(value: Json) -> dict[str, Json]:
    if not isinstance(value, dict):
        return {}
    return {folded(name): member for name, member in value.items()}
