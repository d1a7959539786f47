import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Command, Instance } from "witnessbox";

export const ORIGIN = "http://crm.tarn.test";
export const DATABASE = "creme.db";

/** Without `geolocation`, which calls a map service, and without what sends mail or needs the job scheduler. */
const APPS = [
  "creme_core",
  "creme_config",
  "documents",
  "persons",
  "activities",
  "assistants",
  "products",
  "billing",
  "opportunities",
  "events",
  "tickets",
];

/** Paths are relative to the folder in which a command starts, or to the installation, which is `sys.prefix`. */
export const SETTINGS = `import os, sys, time_machine
from creme.settings import *

time_machine.travel("2026-03-16T09:00:00Z").start()

APPS = ${JSON.stringify(APPS)}
INSTALLED_CREME_APPS = ["creme." + app for app in APPS]
INSTALLED_APPS = INSTALLED_DJANGO_APPS + INSTALLED_CREME_APPS
# The tables are made from the models, in a tenth of the time that the migrations take.
MIGRATION_MODULES = dict.fromkeys(APPS + ["auth", "contenttypes", "sessions"])
DATABASES = {"default": {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": os.path.abspath("data/${DATABASE}"),
    "OPTIONS": {"timeout": 30, "transaction_mode": "IMMEDIATE", "init_command": "PRAGMA synchronous=OFF"},
}}
SECRET_KEY = "made-up-key-of-a-closed-world-with-nothing-to-protect"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SITE_DOMAIN = "${ORIGIN}"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
TIME_ZONE = "UTC"
THEMES = THEMES[:1]
# No form of these applications has rich text, and the editor is two fifths of the script that every page runs.
for bundle in (CREME_LIB_JS, CREME_CORE_JS):
    bundle[:] = [file for file in bundle if "tinymce" not in file and file != "creme_core/js/widgets/editor.js"]
STATIC_ROOT = os.path.join(sys.prefix, "static")
GENERATED_MEDIA_NAMES_FILE = os.path.join(sys.prefix, "_generated_media_names.py")
MEDIA_ROOT = os.path.abspath("data/upload")
MEDIA_URL = "/site_media/"
# The default is a Redis on localhost. Nothing listens here, so no job runs.
JOBMANAGER_BROKER = "unix_socket://" + os.path.abspath("jobs")
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
`;

type Folders = Pick<Instance, "installed" | "folder">;

export const configure = ({ folder }: Folders): void => writeFileSync(join(folder, "tarn_settings.py"), SETTINGS);

export const django = ({ installed, folder }: Folders, ...args: string[]): Command => ({
  program: join(installed, "bin", "python"),
  args: ["-m", "django", ...args],
  env: { DJANGO_SETTINGS_MODULE: "tarn_settings", PYTHONPATH: `${folder}:${installed}` },
});
