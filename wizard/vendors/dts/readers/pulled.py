"""Reads the file that `pull` writes: a task's detail and its Parameters, with its state."""

from dataclasses import replace

from wizard.core.catalog.model import Product
from wizard.core.readers.opened import OpenedTask
from wizard.vendors.dts.readers import replies
from wizard.vendors.dts.readers.fields import Fields

MARK = "PulledTask"
VERSION = 1


def read_pulled(product: Product, fields: Fields) -> OpenedTask:
    facts = {"job": replies.JOBS_IN_A_LIST[fields.word("JobType")]}
    if direction := fields.word("DtsJobDirection"):
        facts |= {"two-way": "true", "direction": direction}
    opened = replies._read_task(product, fields, facts)
    task = opened.task
    if fields.peek("Parameters"):
        tuning = replies._read_config_reply(product, fields).task
        task = replace(
            task, documents={**task.documents, **tuning.documents}, running=tuning.running
        )
    return replace(opened, task=task, state=fields.peek("State") or {})
