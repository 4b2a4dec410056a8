"""Settings. What an operator can change comes from the environment."""

import secrets
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port
from environs import validate

from config import environment
from config.environment import env, setting
from wizard.site.datadir import stored_secret_key

environment.refuse_misspellings()

# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "wizard" if (ROOT / "wizard" / "templates").is_dir() else ROOT

DEBUG = setting("WIZARD_DEBUG", env.bool, False)
WORKERS = environment.number("WIZARD_WORKERS", 2, 1, 64)

PUBLIC_URL = environment.public_url()
PROXY_HOPS = environment.number("WIZARD_PROXY_HOPS", 0, 0, 10)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.allowed_hosts()]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
HTTPS = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if HTTPS else 0
# HSTS for subdomains and preloading bind a whole domain, which is not this server's to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

POSTGRES = environment.postgres()
SECRET_KEY = setting("WIZARD_SECRET_KEY", env.str, "", validate=validate.Length(min=50))
KEY_IS_IN_DATABASE = bool(POSTGRES) and not SECRET_KEY
DATABASES: dict[str, Any]
if POSTGRES:
    # A request may get any of 200 threads, so they share a few connections.
    pool = {"min_size": 1, "max_size": 8, "timeout": 10, "reconnect_timeout": 5}
    options = {"connect_timeout": 3, "pool": pool} | POSTGRES.get("OPTIONS", {})
    DATABASES = {"default": POSTGRES | {"OPTIONS": options, "CONN_HEALTH_CHECKS": True}}
    SECRET_KEY = SECRET_KEY or secrets.token_urlsafe(50)  # until wsgi.py adopts the shared one
else:
    DATA_DIR = environment.data_dir()
    # IMMEDIATE takes the write lock at once: a reader that later wants it fails without waiting.
    options = {
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "timeout": 20,
    }
    engine = "wizard.site.sqlite"
    DATABASES = {
        "default": {"ENGINE": engine, "NAME": DATA_DIR / "wizard.sqlite3", "OPTIONS": options}
    }
    SECRET_KEY = SECRET_KEY or stored_secret_key(DATA_DIR)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "wizard.accounts.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_htmx",
    "ninja",
    "template_partials",
    "wizard.accounts",
    "wizard.builder",
    "wizard.library",
    "wizard.review",
]
MIDDLEWARE = [
    "wizard.site.middleware.front_door",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "wizard.site.middleware.Pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "wizard.accounts.timezones.TimeZoneMiddleware",
    "wizard.review.site_url.SiteUrlMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "wizard.review.badge.navigation",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["bootstrap5"]
CRISPY_TEMPLATE_PACK = "bootstrap5"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "configurations"
LOGOUT_REDIRECT_URL = "start"
CSRF_FAILURE_VIEW = "wizard.site.errors.stale_form"

# By person and address together, so that nobody can lock another out, or a whole office.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "wizard.accounts.signin.throttled_name"
AXES_LOCKOUT_CALLABLE = "wizard.accounts.signin.locked_out"
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "_draft"]
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

MAIL: dict[str, Any] = setting("EMAIL_URL", env.dj_email_url, {})
if MAIL and not MAIL.get("EMAIL_BACKEND"):
    environment.stop("EMAIL_URL")
vars().update(MAIL, EMAIL_TIMEOUT=MAIL.get("EMAIL_TIMEOUT") or 5)
MAIL_ENABLED = bool(MAIL)
DEFAULT_FROM_EMAIL = setting(
    "WIZARD_MAIL_FROM", env.str, "replication-wizard@localhost", validate=validate.Regexp(r".+@.+")
)
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "wizard.site.static.PackageFinder",
]
# `serve` collects hashed, compressed files. Anything else serves them from where they are.
STATIC_ROOT = env.path("WIZARD_STATIC_ROOT", None)
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = STATIC_ROOT is None
STORAGES = {
    "staticfiles": {
        "BACKEND": "wizard.site.static.HashedStorage"
        if STATIC_ROOT
        else "django.contrib.staticfiles.storage.StaticFilesStorage"
    }
}

# A 4 MiB document travels in the draft and in its field, and form encoding can triple it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000
# An upload can hold secrets, so it is never spooled to disk.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
FILE_UPLOAD_MAX_MEMORY_SIZE = DATA_UPLOAD_MAX_MEMORY_SIZE

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'", "data:"],  # Bootstrap draws its ticks and arrows as data: URLs
        "connect-src": ["'self'"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "wizard.site.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {
        "stdout": {
            "class": "logging.StreamHandler",
            "stream": "ext://sys.stdout",
            "formatter": "plain",
        }
    },
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    "loggers": {
        "wizard.requests": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # its page names our setting
        "axes": {"level": "ERROR"},
    },
}
