"""Holds a rule about the job ID to each of several IDs, as if each had a change of its own."""

from dataclasses import replace
from functools import cached_property, lru_cache

from wizard.core.catalog.model import Product
from wizard.core.findable import job_ids_of
from wizard.core.rule_results import Outcome
from wizard.core.values.ids import MAX_IDS
from wizard.rules.judging.subjects import REMEMBERED, key_named, parameters_at
from wizard.rules.judging.task_settings import TaskSettings
from wizard.rules.judging.task_view import TaskView
from wizard.rules.judging.verdicts import Verdict, Verdicts
from wizard.rules.model import Rule
from wizard.rules.patterns import Searcher

WORST_FIRST = (
    Outcome.BROKEN,
    Outcome.UNDECIDED,
    Outcome.ALREADY_BROKEN,
    Outcome.UNTOUCHED,
    Outcome.PASSED,
)


class VerdictsOnEachTask:
    def __init__(self, settings: TaskSettings, searcher: Searcher) -> None:
        self._view = settings.view
        self._searcher = searcher
        self._together = Verdicts(settings, searcher)

    def on(self, rule: Rule) -> Verdict | None:
        """Return the worst verdict on any of the tasks, or None if the rule applies to none."""
        if not _names_job_id(rule, self._view.product):
            return self._together.on(rule)
        verdicts = [verdict for each in self._by_task if (verdict := each.on(rule))]
        return min(verdicts, key=lambda verdict: WORST_FIRST.index(verdict.outcome), default=None)

    def may_apply(self, rule: Rule) -> bool:
        judged = self._by_task if _names_job_id(rule, self._view.product) else [self._together]
        return any(each.applies(rule).holds is not False for each in judged)

    @cached_property
    def _by_task(self) -> list[Verdicts]:
        job_ids = job_ids_of(self._view.task)
        if not 1 < len(job_ids) <= MAX_IDS:
            return [self._together]
        views = [_view_of_one(self._view, job_id) for job_id in job_ids]
        return [Verdicts(TaskSettings(view), self._searcher) for view in views]


def _view_of_one(view: TaskView, job_id: str) -> TaskView:
    task = view.task
    form = view.product.identity
    identity = {**view.result(form).document, view.product.vendor.findable.job_id_key: job_id}
    documents = {fmt.id: view.result(fmt) for fmt in task.formats}
    return TaskView(
        replace(task.with_edits(form, {}), identity=identity),
        documents,
        unseen=view.unseen,
        is_change=view.is_change,
        is_running=view.is_running,
    )


@lru_cache(maxsize=REMEMBERED)
def _names_job_id(rule: Rule, product: Product) -> bool:
    for test in (*rule.when.tests(), *rule.require.tests()):
        key = key_named(product, test.subject)
        if key is None or key.form not in (product.details, product.identity):
            continue
        if any(each.key == product.vendor.findable.job_id_key for each in parameters_at(key)):
            return True
    return False
