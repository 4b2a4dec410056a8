import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()

from wizard.accounts.sharedkey import adopt_shared_key  # noqa: E402 - models need the set-up above

adopt_shared_key()
