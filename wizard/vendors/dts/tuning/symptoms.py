"""The symptoms that the guide has a page for. Start loads only this module of the guide."""

from wizard.core.messages import Message
from wizard.core.vendor import Guide

GUIDE = Guide(
    help=Message("Go through the causes of lag with the task's own data, and prepare the change."),
    # causes.toml has the causes of each.
    topics={
        "lag": Message("My task is behind"),
        "class-limit": Message("It is at its class's limit"),
        "slow-writes": Message("Writes are slow"),
        "hot-rows": Message("The same rows keep changing"),
        "big-transactions": Message("Big transactions hold it up"),
        "slow-full-load": Message("The full load is slow"),
        "database-load": Message("It overloads my databases"),
        "little-to-sync": Message("It lags with little to sync"),
        "selectdb": Message("It writes to SelectDB"),
    },
    view="wizard.vendors.dts.pages.tuning.view.symptom_page",
)
