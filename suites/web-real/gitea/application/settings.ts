import { randomBytes } from "node:crypto";
import { copyFileSync, linkSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Command, Instance } from "witnessbox";

export const ORIGIN = "http://git.ferrow.test";

const secret = () => randomBytes(32).toString("base64url");

// The database is put back under the running server, so nothing may be cached, and no queue may be kept on disk.
// With the proxy enabled, a webhook's host is not even looked up.
const settings = ({ folder, data, port }: Instance) => `APP_NAME = Ferrow Git
RUN_MODE = prod
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
DOMAIN = ${new URL(ORIGIN).host}
ROOT_URL = ${ORIGIN}/
LOCAL_ROOT_URL = http://127.0.0.1:${port}/
APP_DATA_PATH = ${folder}/work
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${data}/gitea.db
SQLITE_JOURNAL_MODE = DELETE
SQLITE_TIMEOUT = 30000
[repository]
ROOT = ${data}/repositories
DISABLE_MIGRATIONS = true
[repository.pull-request]
DELAY_CHECK_FOR_INACTIVE_DAYS = -1
[avatar]
PATH = ${data}/avatars
[attachment]
PATH = ${data}/attachments
[git.config]
core.hooksPath = ${folder}/hooks
[security]
INSTALL_LOCK = true
INTERNAL_TOKEN = ${secret()}
[oauth2]
ENABLED = false
JWT_SECRET = ${secret()}
[service]
DISABLE_REGISTRATION = true
DEFAULT_KEEP_EMAIL_PRIVATE = false
[cache]
ITEM_TTL = -1
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[proxy]
PROXY_ENABLED = true
[webhook]
ALLOWED_HOST_LIST = nowhere.test
[mirror]
ENABLED = false
[actions]
ENABLED = false
[packages]
ENABLED = false
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[ui.notification]
MIN_TIMEOUT = -1
EVENT_SOURCE_UPDATE_TIME = -1
[i18n]
LANGS = en-US
NAMES = English
[other]
SHOW_FOOTER_TEMPLATE_LOAD_TIME = false
[log]
LEVEL = Error
`;

/**
 * Gitea gives its error messages no role, and the arena knows an error by the role `alert`. Nor does it say that the lists
 * beside an issue save only as they close, which no agent should fail for not knowing.
 */
const FOOTER = `<script>
const markErrors = () => {
  for (const error of document.querySelectorAll(".flash-error, .toastify:has(.gitea-exclamation)")) error.role = "alert";
};
markErrors();
new MutationObserver(markErrors).observe(document.body, { childList: true, subtree: true });
for (const list of document.querySelectorAll('.issue-sidebar-combo[data-selection-mode="multiple"] .scrolling.menu'))
  list.insertAdjacentHTML("beforebegin", '<div class="header">Click outside this list to apply</div>');
</script>`;

/** Programs are looked for beside the installed one first, where conda-forge puts git. */
export const command = ({ installed }: Instance, program: string, ...args: string[]): Command => ({
  program,
  args,
  env: { USER: "gitea", PATH: join(installed, "bin") + delimiter + process.env.PATH },
});

export const gitea = (instance: Instance, ...args: string[]): Command =>
  command(instance, join(instance.folder, "gitea"), "--config", join(instance.folder, "app.ini"), ...args);

export function configure(instance: Instance): void {
  const { folder, installed } = instance;
  function write(path: string, text: string, mode = 0o600): void {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode });
  }
  // `nobody` may be unable to reach the cache.
  const program = [join(installed, "bin", "gitea"), join(folder, "gitea")] as const;
  try {
    linkSync(...program);
  } catch {
    copyFileSync(...program);
  }
  write("app.ini", settings(instance));
  write("custom/templates/custom/footer.tmpl", FOOTER);
  // Gitea's own hooks are in each repository, and would name the folder in which it was seeded.
  for (const hook of ["pre-receive", "post-receive"])
    write(
      `hooks/${hook}`,
      `#!/bin/sh\nhere=$(dirname "$0")/..\nexec "$here/gitea" hook --config="$here/app.ini" ${hook}\n`,
      0o700,
    );
}

/** As `gitea manager flush-queues` does, which takes far longer to start. */
export async function flushQueues({ folder, request }: Instance): Promise<void> {
  const token = /^INTERNAL_TOKEN = (.*)$/m.exec(readFileSync(join(folder, "app.ini"), "utf8"))?.[1];
  const response = await request("/api/internal/manager/flush-queues", {
    method: "POST",
    headers: { "x-gitea-internal-auth": `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify({ Timeout: 30e9 }),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`Gitea did not finish its queued work: ${response.status} ${text}`);
}
