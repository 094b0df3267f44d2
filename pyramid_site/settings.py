"""Django's settings, read from the environment. docs/operating.md lists the variables."""

from urllib.parse import urlsplit

from frontend.assets import SOURCE, fingerprint
from pyramid_site import club_settings, environment
from pyramid_site.addresses import is_wildcard, machine_addresses, served_hosts, url_host

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
SECRET_KEY_FALLBACKS = environment.old_secret_keys()
SITE_URL = environment.site_url()
REDIS_URL = environment.redis_url()
TRUSTED_PROXIES = environment.trusted_proxies()
RATE_LIMITS = environment.switch("PYRAMID_RATE_LIMITS", "on")
FASTEST_MS = 1000 * environment.seconds("PYRAMID_FASTEST_SECONDS", 15) * RATE_LIMITS
METRICS_TOKEN = environment.text("PYRAMID_METRICS_TOKEN")
DEBUG = environment.switch("PYRAMID_DEBUG", "off")

SITE_NAME = club_settings.line("PYRAMID_SITE_NAME", longest=60)
WELCOME = club_settings.line("PYRAMID_WELCOME", longest=300)
CONTACT = club_settings.line("PYRAMID_CONTACT", longest=200)
# Not Django's TIME_ZONE, which refuses a zone that the system's own time zone database lacks.
SITE_ZONE = club_settings.time_zone()

# `pyramid serve` passes its --host to its workers this way.
_bound_host = environment.text("_PYRAMID_BOUND_HOST", "127.0.0.1")
LAN_ADDRESS = ""
if SITE_URL:
    ALLOWED_HOSTS = [url_host(urlsplit(SITE_URL).hostname or "")]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
else:
    ALLOWED_HOSTS = served_hosts(_bound_host)
    if is_wildcard(_bound_host):
        LAN_ADDRESS = next(iter(machine_addresses()), "")

SQL_THREADS = 6
DATABASE_URL = environment.text("DATABASE_URL")
# One connection for each SQL thread, and one for the admin's pages. The outage probe has its own.
DATABASES = {"default": environment.database(DATABASE_URL, DATA_DIR, SQL_THREADS + 1)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SQLITE_STORE_PATH = DATA_DIR / "live.sqlite3"
CLUSTER_NODES_PATH = DATA_DIR / "redis-nodes.json"

INSTALLED_APPS = [
    "pyramid_site",  # First, so that its `runserver` is the one found.
    "pyramid_site.admin_site.GatedAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "games",
    "leaderboards",
    "frontend",
]
MIDDLEWARE = [
    "pyramid_site.on_loop.Locale",
    "pyramid_site.middleware.Guard",
    "pyramid_site.on_loop.Security",
    "pyramid_site.on_loop.GZip",
    "pyramid_site.admin_sql.AdminSql",
    "pyramid_site.sessions.Sessions",
    "pyramid_site.on_loop.Csrf",
    "pyramid_site.on_loop.Authentication",
    "pyramid_site.on_loop.Messages",
    "pyramid_site.on_loop.FrameOptions",
    "pyramid_site.middleware.TrimLinks",
    "pyramid_site.middleware.Refusals",
]
# These look for Django's middleware by name, and so miss the subclasses above.
SILENCED_SYSTEM_CHECKS = ["security.W001", "security.W002", "security.W003"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "frontend.template_tags", "frontend.pictures"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "frontend.club.context",
                "frontend.preferences.context",
            ],
        },
    }
]
ROOT_URLCONF = "pyramid_site.urls"
ASGI_APPLICATION = "pyramid_site.asgi.application"
LANGUAGE_CODE = "en"
# Each is named in its own language, for the language picker.
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("pt-br", "Português (Brasil)"),
    ("ja", "日本語"),
    ("ar", "العربية"),
]
LOCALE_PATHS = [str(SOURCE.with_name("locale"))]
FORMAT_MODULE_PATH = "frontend.formats"
TIME_ZONE = "UTC"

SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
CSRF_FAILURE_VIEW = "frontend.errors.csrf_failure"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These two ask for HSTS on every subdomain, which is not this site's to decide.
    SILENCED_SYSTEM_CHECKS += ["security.W005", "security.W021"]

# The folder is named by its contents, so files are cached for good and modules import one another
# by plain relative paths.
_fingerprint = fingerprint()
STATIC_URL = f"/static/{_fingerprint}/"
STATIC_ROOT = DATA_DIR / "static" / _fingerprint
STORAGES = {"staticfiles": {"BACKEND": "frontend.storage.MinifiedStorage"}}

LOGGING_CONFIG = "pyramid_site.logs.configure"
LOGGING = {"level": "INFO"}
