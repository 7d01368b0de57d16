"""Everything that varies comes from the environment: KERFLIP_DATA_DIR, DATABASE_URL and REDIS_URL."""

from pathlib import Path
from typing import Any

import environ

from clubs.limits import LARGEST_BODY
from kerflip_api.data_folder import data_folder, key_in

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent
DATA_DIR = data_folder()

SECRET_KEY = key_in(DATA_DIR / "secret.key")
SIGNING_KEY = key_in(DATA_DIR / "signing.key")
DEBUG = False
ALLOWED_HOSTS = env.list("KERFLIP_HOSTS", default=["*"])  # a laptop in a hall does not know its address beforehand
PUBLIC_URL = env.str("KERFLIP_URL", default="").rstrip("/")  # goes into QR codes; `serve` works it out if unset

REDIS_URL = env.str("REDIS_URL", default="")

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "eventlog",
    "clubs",
    "games",
    "tournaments",
    "referee",
    "kerflip_api",
]
MIDDLEWARE = [
    "kerflip_api.middleware.front_door",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "kerflip_api.urls"


def _database() -> dict[str, Any]:
    url = env.str("DATABASE_URL", default="")
    database: dict[str, Any] = env.db_url_config(url) if url else {"NAME": DATA_DIR / "kerflip.sqlite3"}
    if "postgresql" in database.get("ENGINE", ""):
        pool = {"min_size": 1, "max_size": 16, "timeout": 5}
        return database | {"OPTIONS": {**database.get("OPTIONS", {}), "pool": pool}, "CONN_HEALTH_CHECKS": True}
    pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    options = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": pragmas}
    return {"ENGINE": "django.db.backends.sqlite3"} | database | {"OPTIONS": options, "CONN_MAX_AGE": None}


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "clubs.Person"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/sign-in"
PASSWORD_RESET_TIMEOUT = 3 * 24 * 3600
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "clubs.pages.tags", "games.pages.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "referee.context.open_cases",
            ],
        },
    }
]
CSRF_FAILURE_VIEW = "kerflip_api.errors.csrf_failure"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0  # browsers ask whether a file has changed, so an upgrade shows at once

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"
DATA_UPLOAD_MAX_MEMORY_SIZE = LARGEST_BODY

REST_FRAMEWORK = {
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "EXCEPTION_HANDLER": "clubs.api.problems.handle",
    "UNAUTHENTICATED_USER": None,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
