"""Finds the resources that a file makes: its own, and those of the local modules that it calls."""

import os
from pathlib import Path
from typing import NamedTuple

from wizard.core.findings import Finding
from wizard.core.messages import Message, Text
from wizard.sources.files import Repository, SourceFile, UnreadableError
from wizard.sources.hcl.module import BrokenFileError, Module
from wizard.sources.hcl.module_files import folder_at
from wizard.sources.hcl.module_sources import LOCAL_STARTS, local_sources_in
from wizard.sources.hcl.syntax import Body, Section, written_word
from wizard.sources.languages import Sought
from wizard.sources.values import Spot

MAX_MODULE_DEPTH = 10


class Part(NamedTuple):
    """A resource that is sought, or the call of a local module that has some."""

    section: Section
    module: Module  # in which it is written
    size: int = 1  # how many resources one instance of it makes
    source: str = ""  # of a call, as it is written
    inner: tuple["Part", ...] = ()  # of a call: the parts of its module


def may_call_sought(file: SourceFile, sought: Sought) -> bool:
    """Tell from texts alone, since most modules have nothing to do with a task."""
    if file.location is None:
        return False
    path, repository = file.location
    waiting = [path.parent / source for source in local_sources_in(file.text)]
    seen = set()
    while waiting:
        folder = _real_folder(waiting.pop(), repository)
        if folder is None or folder in seen:
            continue
        seen.add(folder)
        names_resource, sources = _glance_at(folder, repository, sought)
        if names_resource:
            return True
        waiting += [folder / source for source in sources]
    return False


def _real_folder(path: Path, repository: Repository) -> Path | None:
    def look_up() -> Path | None:
        try:
            return repository.real_path(path)
        except UnreadableError:
            return None

    return repository.kept((__name__, "real", path), look_up)


def _glance_at(folder: Path, repository: Repository, sought: Sought) -> tuple[bool, set[str]]:
    """Return whether a module names a sought type, and the local sources in it."""

    def glance() -> tuple[bool, set[str]]:
        files = folder_at(folder, repository).code
        text = "\n".join(file.source.text for file in files if file.source)
        return sought.terraform_prefix in text, set(local_sources_in(text))

    return repository.kept((__name__, folder, sought.terraform_prefix), glance)


class PartFinder:
    def __init__(self, sought: Sought) -> None:
        self.sought = sought
        self.findings: list[Finding] = []
        self.followed: set[Spot] = set()  # of calls
        self.called: list[Module] = []  # one for each file that these calls lead to
        self.has_cycle = False
        self._by_folder: dict[Path, tuple[Part, ...]] = {}
        self._under_way: list[Path] = []

    def parts_in(self, file: SourceFile, body: Body, module: Module) -> list[Part]:
        follows_calls = may_call_sought(file, self.sought)
        parts = []
        for section in body.sections:
            if self._is_sought(section):
                parts.append(Part(section, module))
            elif follows_calls and section.kind == "module":
                parts += self._call(section, module)
        return parts

    def _is_sought(self, section: Section) -> bool:
        if section.kind != "resource" or len(section.labels) != 2:
            return False
        return section.labels[0].startswith(self.sought.terraform_prefix)

    def _call(self, call: Section, module: Module) -> list[Part]:
        """Return the call as a part, if it leads to a resource that is sought."""
        assert module.location
        path, repository = module.location
        try:
            attributes = module.overridden(address_of(call), call.attributes)
        except BrokenFileError as error:
            self._report_broken(call, error.file.name)
            return []
        source = written_word(attributes["source"].expression) if "source" in attributes else ""
        if not source.startswith(LOCAL_STARTS):
            return []
        folder = Path(os.path.normpath(path.parent / source))
        real = _real_folder(folder, repository)
        if real is None:
            return []
        own = _real_folder(path.parent, repository)
        if own is None or real in (*self._under_way, own):
            self.has_cycle = True
            self._report(call, Message("Not checked: {name} calls itself.", name=address_of(call)))
            return []
        if len(self._under_way) >= MAX_MODULE_DEPTH:
            text = Message(
                "Not checked: {name} is more than {limit} modules deep.",
                name=address_of(call),
                limit=MAX_MODULE_DEPTH,
            )
            self._report(call, text)
            return []
        if real not in self._by_folder:
            self._under_way.append(own)
            self._by_folder[real] = self._parts_of_module(call, folder, repository)
            self._under_way.pop()
        inner = self._by_folder[real]
        if not inner:
            return []
        self.followed.add(call.spot)
        size = sum(part.size for part in inner)
        return [Part(call._replace(attributes=attributes), module, size, source, inner)]

    def _parts_of_module(
        self, call: Section, folder: Path, repository: Repository
    ) -> tuple[Part, ...]:
        parts = []
        for file in folder_at(folder, repository).code:
            has_call = file.source and may_call_sought(file.source, self.sought)
            if not has_call and not file.may_mention(self.sought.terraform_prefix):
                continue
            if file.source and file.body:
                module = Module(file.source, file.body)
                if own_parts := self.parts_in(file.source, file.body, module):
                    self.called.append(module)
                    parts += own_parts
            else:
                self._report_broken(call, str(folder / file.name))
        return tuple(parts)

    def _report_broken(self, call: Section, file: str) -> None:
        text = Message(
            "Not checked: {name} needs {file}, which cannot be read.",
            name=address_of(call),
            file=file,
        )
        self._report(call, text)

    def _report(self, call: Section, text: Text) -> None:
        self.findings.append(call.spot.finding(Finding("warning", "not-checked", "", text)))


def address_of(section: Section) -> str:
    """Return such as `TYPE.NAME` or `module.NAME`."""
    kind = [] if section.kind == "resource" else [section.kind]
    return ".".join([*kind, *section.labels])
