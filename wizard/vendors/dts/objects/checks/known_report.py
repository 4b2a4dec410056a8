"""A report that takes no warning about what is only known at run time."""

from wizard.core.catalog.model import Json
from wizard.core.messages import Argument
from wizard.core.stand_ins import has_other_members, is_unresolved
from wizard.vendors.dts.objects.checks.report import Path, Repair, Report, Rule

# These hold whatever the member's value is.
ABOUT_THE_KEY = ("unknown-key", "misplaced-key", "not-applicable")


class KnownReport(Report):
    """Each check asks for itself about the values that it reads beside the one at its path."""

    def __init__(self, document: dict[str, Json]) -> None:
        super().__init__()
        self.document = document
        self._is_open: dict[int, bool] = {}  # by an object's id, as one may have 100,000 members

    def add(self, rule: Rule, path: Path, /, *repairs: Repair, **values: Argument) -> None:
        if not self._is_unresolved_at(path, is_about_key=rule.code in ABOUT_THE_KEY):
            super().add(rule, path, *repairs, **values)

    def _is_unresolved_at(self, path: Path, *, is_about_key: bool) -> bool:
        if path and is_unresolved(path[-1]):
            return True
        value: Json = self.document
        for name in path:
            if not isinstance(value, dict):
                return is_unresolved(value)
            if name not in value:
                # Without a name of its own, an entry goes by its key.
                return self._has_other_members(value) or (
                    name == "name" and is_unresolved(path[-2])
                )
            value = value[name]
        return not is_about_key and is_unresolved(value)

    def _has_other_members(self, members: dict[str, Json]) -> bool:
        if id(members) not in self._is_open:
            self._is_open[id(members)] = has_other_members(members)
        return self._is_open[id(members)]
