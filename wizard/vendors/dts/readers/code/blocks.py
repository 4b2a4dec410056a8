"""Turns the blocks of one file into tasks."""

from collections import Counter
from dataclasses import replace
from importlib import import_module

from wizard.core.catalog.model import Product
from wizard.core.findings import Finding
from wizard.core.limits import MAX_TASKS_IN_FILE
from wizard.core.readers.opened import OpenedFile, OpenedTask, OpenError
from wizard.core.readers.sizes import refuse_many_tasks
from wizard.sources.blocks import Block
from wizard.sources.call_limit import MAX_CALLS
from wizard.sources.plain import PlainWriter
from wizard.vendors.dts.readers.code import rate_limits, repeated_calls
from wizard.vendors.dts.readers.code.fragment import request_of_fragment
from wizard.vendors.dts.readers.code.request import CodeRequest
from wizard.vendors.dts.readers.code.tasks import task_of


def read_blocks(product: Product, blocks: list[Block]) -> OpenedFile:
    requests = []
    findings = []
    repeatable = 0  # these calls are counted once those that are alike have been joined
    for block in blocks:
        request = _request_of(product, block)
        if isinstance(request, Finding):
            findings.append(request)
        elif request:
            requests.append((block, request))
            if request.action in repeated_calls.ACTIONS and repeatable < MAX_CALLS:
                repeatable += 1
            refuse_many_tasks(len(requests) - repeatable)
    tasks = []
    writer = PlainWriter()  # one for the file, since the limits are for the file
    for block, request in requests:
        try:
            tasks.append(task_of(product, block, request, writer))
        except OpenError as error:
            if error.finding.code == "too-large":
                raise
            findings.append(error.finding)
    if len(tasks) > MAX_TASKS_IN_FILE:
        tasks = repeated_calls.joined_by_call(tasks)
        refuse_many_tasks(len(tasks))
    return OpenedFile(
        _first_of_twins_as_default(_numbered(_with_two_way_pairs(tasks))), tuple(findings)
    )


def _request_of(product: Product, block: Block) -> CodeRequest | Finding | None:
    """Return the block's call, the note that it is not checked, or None if it is no task."""
    if block.container == "fragment":
        return request_of_fragment(product, block)
    # Each other kind of container has a module here, with this one function.
    module = import_module(f"{__package__}.{block.container}")
    request: CodeRequest | Finding | None = module.request_of(block)
    if isinstance(request, CodeRequest) and request.action == rate_limits.ACTION:
        return rate_limits.as_change_of_reserve(block, request)
    return request


def _with_two_way_pairs(tasks: list[OpenedTask]) -> list[OpenedTask]:
    """A forward task does not say that it is two-way, but a reverse one on its instance does."""
    reverse = [each for each in tasks if each.task.route.given.get("direction") == "reverse"]
    instances = [each.task.details.get("instance-id") for each in reverse]
    paired = []
    for opened in tasks:
        task = opened.task
        instance = task.details.get("instance-id")
        if instance and instance in instances and task.route.given.get("job") == "sync":
            route = task.route.with_facts({"two-way": "true"})
            opened = replace(opened, task=replace(task, route=route))
        paired.append(opened)
    return paired


def _first_of_twins_as_default(tasks: list[OpenedTask]) -> list[OpenedTask]:
    """The vendor's samples make the same call in `main` and in `main_async`."""
    if len(tasks) > 1 and all(each.task == tasks[0].task for each in tasks[1:]):
        return [replace(tasks[0], is_default=True), *tasks[1:]]
    return tasks


def _numbered(tasks: list[OpenedTask]) -> list[OpenedTask]:
    """Two commands of a script can have one name. The second is then NAME#2."""
    seen: Counter[str] = Counter()
    numbered = []
    for opened in tasks:
        seen[opened.name] += 1
        if seen[opened.name] > 1:
            opened = replace(opened, name=f"{opened.name}#{seen[opened.name]}")
        numbered.append(opened)
    return numbered
