"""Puts what a team's rules say into a task's evaluation."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from wizard.core.catalog.model import Format
from wizard.core.findings import Finding
from wizard.core.messages import Text
from wizard.core.path_patterns import path_fits
from wizard.core.rule_results import RuleResult
from wizard.core.task_evaluation import TaskEvaluation, findings_of
from wizard.rules.judging.each_task import VerdictsOnEachTask
from wizard.rules.judging.reporting import Reporter
from wizard.rules.judging.subjects import Key, forms_required_by, places_of
from wizard.rules.judging.task_settings import TaskSettings
from wizard.rules.judging.task_view import TaskView
from wizard.rules.model import TeamRules
from wizard.rules.patterns import Searcher
from wizard.vendors import vendors


@dataclass(frozen=True, kw_only=True)
class Judge:
    """A team's rules, and what the caller knows that the task does not say."""

    rules: TeamRules
    # By a rule's ID: why this task may break it. Its findings become notes that say so.
    waived: Mapping[str, Text] = field(default_factory=dict)
    # The forms that the task may well have and the caller cannot see, such as the details of a
    # lone document. A test on one of them cannot be decided.
    unseen: frozenset[str] = frozenset()
    # The task has no intent, and all that it holds is what a call sets in a running task.
    is_change: bool = False
    is_running: bool = False  # the task has no intent, and is what the vendor says that it runs

    def judge(self, evaluation: TaskEvaluation, only: Format | None = None) -> TaskEvaluation:
        """Return the evaluation with the rules' findings, and without the accepted warnings.

        With `only`, a rule that can have no finding in that form or on the route is left out.
        """
        if self.rules.rules or self.rules.unreadable:
            evaluation = replace(evaluation, rule_results=self._rule_results(evaluation, only))
        if self.rules.accepted:
            accepted = filter(self.accepts, findings_of(evaluation.results.values()))
            evaluation = replace(evaluation, accepted=tuple(accepted), accepts=self.accepts)
        results = {name: evaluation.as_judged(each) for name, each in evaluation.results.items()}
        return replace(evaluation, results=results)

    def accepts(self, finding: Finding) -> bool:
        """Return whether an `[[accept]]` quiets this finding."""
        if finding.severity == "error" or finding.rule:
            return False
        for accepted in self.rules.accepted:
            if accepted.code != finding.code:
                continue
            if not accepted.key:
                return True
            pattern = accepted.key.casefold()
            if any(path_fits(pattern, path.casefold()) for path in _spellings_of_key(finding)):
                return True
        return False

    def _rule_results(
        self, evaluation: TaskEvaluation, only: Format | None
    ) -> tuple[RuleResult, ...]:
        product = evaluation.task.product
        view = TaskView(
            evaluation.task,
            evaluation.results,
            unseen=self.unseen,
            is_change=self.is_change,
            is_running=self.is_running,
        )
        settings = TaskSettings(view)
        verdicts = VerdictsOnEachTask(settings, Searcher())
        route_document = next(iter(evaluation.results), product.main_format.id)
        reporter = Reporter(settings, self.waived, route_document, only)

        results = []
        for rule in self.rules.rules:
            if product.id not in rule.products:
                continue
            if only and only.id not in forms_required_by(rule, product):
                continue
            if verdict := verdicts.on(rule):
                results.append(reporter.result_of(rule, verdict))
        for rule in self.rules.unreadable:
            if product.id in rule.products and verdicts.may_apply(rule):
                results.append(reporter.result_of_unreadable(rule))
        return tuple(results)


def _spellings_of_key(finding: Finding) -> list[str]:
    """Return its key with and without the document, and so too the same setting in another one."""
    if not finding.key:
        return []
    spellings = [finding.key, f"{finding.document}/{finding.key}"]
    for vendor in vendors():
        if finding.document in vendor.formats:
            _, *twins = places_of(Key(vendor.product.forms[finding.document], finding.key))
            for twin in twins:
                spellings += [twin.path, f"{twin.form.id}/{twin.path}"]
    return spellings
