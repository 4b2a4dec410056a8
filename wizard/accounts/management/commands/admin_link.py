from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils.translation import gettext

from wizard.accounts.actions import first_admin_secret
from wizard.accounts.views.join import join_path


class Command(BaseCommand):
    help = "While there is no admin, print a one-time link that creates one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", nargs="?", default="http://127.0.0.1:8000")

    def handle(self, *args: Any, **options: Any) -> None:
        secret = first_admin_secret()
        if secret is None:
            return
        site_url = settings.PUBLIC_URL or options["address"]
        link = site_url.rstrip("/") + join_path(secret)
        message = gettext("To save and review, create the first admin within a day: %(link)s")
        self.stdout.write(message % {"link": link})
        self.stdout.flush()
