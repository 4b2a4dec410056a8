"""The pages word the core's messages with the translations that Django has active."""

from django.utils.translation import trans_real

from tests.core.test_messages import Bracketed


def test_a_finding_is_worded_by_djangos_translations(client, monkeypatch):
    monkeypatch.setattr(trans_real, "translation", lambda language: Bracketed())
    form = {"_fields": "reserve", "maxRetryTime": "60"}
    page = client.post("/dts/reserve/check/?job=sync&source=mysql&dest=mysql", form)
    assert "60 is too short.⟧" in page.text
