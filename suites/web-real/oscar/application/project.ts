import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command, Instance } from "witnessbox";

export const HOST = "shop.fellgate.test";
export const TODAY = "2026-03-16";

const SETTINGS = `
from pathlib import Path
import oscar
from oscar.defaults import *
import clock

HERE = Path(__file__).parent
SECRET_KEY = "for a shop that listens on loopback only"
ALLOWED_HOSTS = ["${HOST}"]
ROOT_URLCONF = "urls"
SITE_ID = 1
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
INSTALLED_APPS = [app for app in oscar.INSTALLED_APPS if app != "django.contrib.admin"] + ["sorl.thumbnail"]
MIDDLEWARE = [
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "oscar.apps.basket.middleware.BasketMiddleware",
    "django.contrib.flatpages.middleware.FlatpageFallbackMiddleware",
]
TEMPLATES = [{
    "BACKEND": "django.template.backends.django.DjangoTemplates",
    "DIRS": [HERE / "templates"],
    "APP_DIRS": True,
    "OPTIONS": {"context_processors": [
        "django.template.context_processors.request",
        "django.template.context_processors.i18n",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
        "oscar.apps.search.context_processors.search_form",
        "oscar.apps.checkout.context_processors.checkout",
        "oscar.apps.communication.notifications.context_processors.notifications",
        "oscar.core.context_processors.metadata",
    ]},
}]
DATABASES = {"default": {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": HERE / "data" / "oscar.db",
    "OPTIONS": {"timeout": 20, "transaction_mode": "IMMEDIATE", "init_command": "PRAGMA synchronous = OFF"},
}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"

# The tables are made straight from the models, which is several times quicker than their migrations.
class NoMigrations(dict):
    def __contains__(self, app):
        return True
    def __missing__(self, app):
        return None
MIGRATION_MODULES = NoMigrations()

AUTHENTICATION_BACKENDS = ["oscar.apps.customer.auth_backends.EmailBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SESSION_ENGINE = "django.contrib.sessions.backends.cache"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}}
HAYSTACK_SIGNAL_PROCESSOR = "haystack.signals.BaseSignalProcessor"
STATIC_URL = "/static/"
MEDIA_URL = "/media/"
MEDIA_ROOT = HERE / "media"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 86400
LOGGING = {"version": 1, "handlers": {"stderr": {"class": "logging.StreamHandler"}}, "root": {"handlers": ["stderr"], "level": "ERROR"}}

OSCAR_SHOP_NAME = "Fellgate Outdoors"
OSCAR_ALLOW_ANON_CHECKOUT = True
OSCAR_MODERATE_REVIEWS = True
OSCAR_EAGER_ALERTS = False
OSCAR_ORDER_STATUS_PIPELINE = {
    "Pending": ("Processing", "On hold", "Cancelled"),
    "Processing": ("Shipped", "On hold", "Cancelled"),
    "On hold": ("Processing", "Cancelled"),
    "Shipped": ("Delivered",),
    "Delivered": (),
    "Cancelled": (),
}
OSCAR_LINE_STATUS_PIPELINE = {"Open": ("Shipped", "Cancelled"), "Shipped": (), "Cancelled": ()}
OSCAR_ORDER_STATUS_CASCADE = {"Shipped": "Shipped", "Cancelled": "Cancelled"}
OSCAR_DASHBOARD_NAVIGATION[2]["children"].append({"label": "Shipping charges", "url_name": "dashboard:shipping-method-list"})
`;

/** The settings import this before anything can take its own reference to `timezone.now`. */
const CLOCK = `
from datetime import datetime, timedelta
from time import monotonic
from django.utils import timezone

def restart(**_):
    began = monotonic()
    clock["now"] = lambda: datetime.fromisoformat("${TODAY}T09:00:00+00:00") + timedelta(seconds=monotonic() - began)

clock = {}
restart()
timezone.now = lambda: clock["now"]()
`;

/** Oscar lists products from a search index. Haystack's simple backend cannot narrow one to a category. */
const BROWSE = `
from types import SimpleNamespace
from django.core.paginator import Paginator
from django.db.models import Q
from django.shortcuts import get_object_or_404, render
from oscar.apps.catalogue.models import Category, Product

def browse(request, pk=None):
    words = request.GET.get("q", "")
    products = Product.objects.browsable().order_by("title")
    for word in words.split():
        products = products.filter(Q(title__icontains=word) | Q(description__icontains=word))
    category = pk and get_object_or_404(Category, pk=pk)
    if category:
        products = products.filter(categories__in=category.get_descendants_and_self()).distinct()
    page = Paginator([SimpleNamespace(object=one) for one in products], 20).get_page(request.GET.get("page"))
    context = {"category": category, "summary": words or "All products", "products": page, "page_obj": page, "paginator": page.paginator}
    return render(request, "oscar/catalogue/category.html" if category else "oscar/catalogue/browse.html", context)
`;

const URLS = `
from django.apps import apps
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.urls import include, path, re_path
from django.views.static import serve
import clock
from browse import browse

# Each trial begins with a sign-in, and a server may outlive many trials.
user_logged_in.connect(clock.restart)

urlpatterns = [
    re_path("^(?:catalogue|search)/$", browse),
    re_path("^catalogue/category/.+_(?P<pk>[0-9]+)/$", browse),
    path("i18n/", include("django.conf.urls.i18n")),
    path("media/<path:path>", serve, {"document_root": settings.MEDIA_ROOT}),
    path("", include(apps.get_app_config("oscar").urls[0])),
]
`;

/** Oscar's own loads jQuery from a CDN. */
const BASE = `{% extends "oscar/base.html" %}{% load static %}
{% block cdn_scripts %}<script src="{% static 'oscar/js/jquery/jquery.min.js' %}"></script>{% endblock %}`;

/** Oscar's own gives "Note saved" the role `alert` too, and the arena takes every alert for an error. */
const MESSAGES = `<div id="messages">{% for message in messages %}
<div class="alert alert-{% if message.level_tag == 'error' %}danger" role="alert{% else %}{{ message.level_tag }}" role="status{% endif %}">
{% if "safe" in message.tags %}{{ message|safe }}{% else %}{{ message }}{% endif %}
</div>{% endfor %}</div>`;

const FILES = {
  "settings.py": SETTINGS,
  "clock.py": CLOCK,
  "browse.py": BROWSE,
  "urls.py": URLS,
  "templates/oscar/base.html": BASE,
  "templates/oscar/partials/alert_messages.html": MESSAGES,
  "templates/oscar/dashboard/partials/alert_messages.html": MESSAGES,
};

/** Writes the Django project that Oscar runs in. */
export function configure({ folder }: Instance): void {
  mkdirSync(join(folder, "media"));
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** Runs a Python module in the project. */
export const python = ({ installed, folder }: Instance, ...args: string[]): Command => ({
  program: join(installed, "bin", "python"),
  args: ["-m", ...args],
  env: { DJANGO_SETTINGS_MODULE: "settings", PYTHONPATH: folder },
});
