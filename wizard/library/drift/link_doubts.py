"""Why a link may be a slip. The server cannot ask the cloud, so these only warn."""

from wizard.core.documents.draft import Draft
from wizard.core.documents.evaluate import evaluate
from wizard.core.messages import Message, Text
from wizard.library.drift.running_tasks import RunningTask
from wizard.library.models import Configuration


def doubts_about(task: RunningTask, configuration: Configuration) -> list[Text]:
    """Return what the wizard would say if these were typed into a change, and a little more."""
    latest = configuration.latest
    product = latest.task.product
    findable = product.vendor.findable
    typed = {findable.region_key: task.region, findable.job_id_key: task.job_id}
    result = evaluate(Draft(product.identity, latest.task.route, typed, intent="change"))
    doubts = [finding.text for finding in result.findings if finding.key in typed]
    own_region = latest.listed.region.lower()
    if own_region and own_region != task.region:
        text = Message(
            "The link is to {linked}, but the configuration has the region {own}.",
            linked=task.region,
            own=own_region,
        )
        doubts.append(text)
    return doubts
