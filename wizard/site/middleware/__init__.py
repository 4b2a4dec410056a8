"""What happens around every request. `MIDDLEWARE` in config/settings.py gives the order."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]
