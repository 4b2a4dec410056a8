"""Finds a declaration, be it in the file that is read or in another of its folder."""

from collections.abc import Mapping
from functools import cached_property

from wizard.sources.files import SourceFile
from wizard.sources.hcl.module_files import (
    CODE_ENDINGS,
    VARIABLES_ENDINGS,
    Folder,
    ModuleFile,
    declarations_in,
    folder_at,
    module_of,
    roots_of,
)
from wizard.sources.hcl.syntax import Attribute, Attributes, Body


class BrokenFileError(Exception):
    """A file that may set what is looked for cannot be read."""

    def __init__(self, file: ModuleFile) -> None:
        super().__init__(file.name)
        self.file = file


class Module:
    """A module, as one of its files sees it. Pasted text is a module by itself."""

    def __init__(self, file: SourceFile, body: Body) -> None:
        self.location = file.location
        self.body = body
        self._own = declarations_in(body)

    @cached_property
    def folder(self) -> Folder | None:
        if self.location is None:
            return None
        path, repository = self.location
        if not path.name.endswith(CODE_ENDINGS + VARIABLES_ENDINGS):
            return None
        return folder_at(module_of(path, repository), repository)

    @cached_property
    def roots(self) -> Mapping[str, str]:
        """For the name of each local and variable, `local` or `var`."""
        own = roots_of(list(self._own))
        return own if self.folder is None else self.folder.roots | own

    def declaration(self, address: str) -> Attributes | None:
        """Return what is declared at an address such as `var.region`. It raises BrokenFileError."""
        attributes = self._own.get(address)
        if attributes is None:
            attributes = self._in_other_file(address)
        return None if attributes is None else self.overridden(address, attributes)

    def lacks(self, address: str) -> bool:
        """Return whether a local or a variable is surely declared nowhere."""
        root = address.partition(".")[0]
        if self.folder is None or address in self.folder.declaring(root):
            return False
        # Code with no variable at all was cut from its module, or a tool writes the rest.
        return root == "local" or bool(self.folder.declaring("var"))

    def mark_as_called(self) -> None:
        """Spare the file a check on its bare defaults. With .tfvars, it is also run by itself."""
        assert self.location
        assert self.folder
        path, repository = self.location
        if not self.folder.automatic_variables and not self.folder.other_variables:
            repository.drawn_on.add(repository.real_path(path))

    def overridden(self, address: str, attributes: Attributes) -> Attributes:
        """Return the attributes with those of the override files. It raises BrokenFileError."""
        for file in self.folder.overrides if self.folder else []:
            if file.body is None and file.may_mention(_name_in(address)):
                raise BrokenFileError(file)
            attributes = attributes | file.declarations.get(address, {})
        return attributes

    def assignment(
        self, name: str, variant: ModuleFile | None
    ) -> tuple[Attribute, ModuleFile] | None:
        """Return the value that a .tfvars file gives to a variable. It raises BrokenFileError."""
        files = self.folder.automatic_variables if self.folder else []
        for file in reversed([*files, variant] if variant else files):
            if file.may_mention(name):
                if file.body is None:
                    raise BrokenFileError(file)
                if name in file.body.attributes:
                    return file.body.attributes[name], file
        return None

    def _in_other_file(self, address: str) -> Attributes | None:
        if self.folder is None:
            return None
        root = address.partition(".")[0]
        files = self.folder.declaring(root).get(address, [])
        if len(files) == 1:
            return files[0].declarations[address]
        # Terraform refuses a second declaration, so a broken file only matters if there is none.
        for file in self.folder.broken(root):
            if file.may_mention(_name_in(address)):
                raise BrokenFileError(file)
        return None


def _name_in(address: str) -> str:
    return address.rpartition(".")[2]
