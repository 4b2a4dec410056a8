"""One run of `check`: the named files first, and then what each folder holds."""

import os
from pathlib import Path

from wizard.cli.checking.one_file import Choices, report_on
from wizard.cli.checking.progress import Progress
from wizard.cli.checking.results import Results
from wizard.cli.files import read_file
from wizard.core.messages import Message
from wizard.core.quoting import shown
from wizard.operations.usage import UsageError
from wizard.sources.files import Location, Repository
from wizard.sources.languages import BY_ENDING

TERRAFORM_ENDINGS = tuple(end for end in BY_ENDING if BY_ENDING[end] in ("hcl", "terraform_json"))


class Run:
    def __init__(self, choices: Choices, progress: Progress) -> None:
        self.choices = choices
        self.progress = progress
        self.results = Results()
        self.usage_errors: list[tuple[UsageError, str]] = []  # each with the path that it is about
        self.named: dict[tuple[str, str], int] = {}  # by `identity_of`: its number of tasks
        self.named_terraform: list[Location] = []
        self._repositories: dict[Path, Repository] = {}  # by folder

    def check(self, paths: tuple[str, ...]) -> None:
        folders = [path for path in paths if path != "-" and os.path.isdir(path)]  # noqa: PTH112
        files = [path for path in paths if path not in folders]
        given = [Repository(Path(folder)) for folder in dict.fromkeys(folders)]
        for done, path in enumerate(files):
            text = Message("Files checked: {done} of {total}", done=done, total=len(files))
            self.progress.show(text)
            self._check_named(path, given)
        if given or self.named_terraform:
            # Imported here, since a JSON file has no use for it.
            from wizard.cli.checking.search import Search  # noqa: PLC0415

            Search(self).check(given)
        name = self.choices.task_name
        if name is not None and not any(file.tasks for file in self.results.files()):
            text = Message("No task is called {name}.", name=shown(name))
            self.usage_errors.append((UsageError(text), ""))

    def identity_of(self, path: str) -> tuple[str, str]:
        """Return what two paths share if they need one check.

        Terraform code that is linked into another module gets other variables there.
        """
        real_path = self.results.real_path
        is_terraform = path.lower().endswith(TERRAFORM_ENDINGS)
        module = real_path(str(Path(path).parent)) if is_terraform else ""
        return (real_path(path), module)

    def _check_named(self, path: str, given: list[Repository]) -> None:
        identity = self.identity_of(path)
        if identity in self.named:
            return
        try:
            data = read_file(path)
        except UsageError as error:
            self.usage_errors.append((error, ""))
            return
        location = None
        if path != "-":
            file = Path(path)
            location = Location(file, self._repository_of(file.parent, given))
        try:
            report = report_on(data, location, self.choices)
        except UsageError as error:
            self.usage_errors.append((error, path))
            return
        self.named[identity] = report.tasks
        self.results.add(path, report)
        if location and path.lower().endswith(TERRAFORM_ENDINGS):
            self.named_terraform.append(location)

    def _repository_of(self, folder: Path, given: list[Repository]) -> Repository:
        """Files share a repository, so that their module is parsed once."""
        if folder not in self._repositories:
            own = Repository(folder)
            around = [each for each in given if _covers(each, own)]
            self._repositories[folder] = around[0] if around else own
        return self._repositories[folder]


def _covers(outer: Repository, inner: Repository) -> bool:
    if (inner.root / ".git").exists():
        return inner.root == outer.root
    return inner.root.is_relative_to(outer.root)
