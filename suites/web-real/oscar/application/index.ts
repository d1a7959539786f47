import type { RealApplication } from "witnessbox";
import type { Records } from "../records/types.ts";
import { fixtureOf, PASSWORD } from "./fixture/index.ts";
import { configure, HOST, python } from "./project.ts";
import { ignored, tables } from "./tables.ts";

const PACKAGES = [
  "django-oscar[sorl-thumbnail]==4.2.1",
  "Django==5.2.20",
  "django-extra-views==0.16.0",
  "django-haystack==3.4.0",
  "django-phonenumber-field==8.5.0",
  "django-tables2==2.7.0",
  "django-treebeard==7.1.0",
  "django-widget-tweaks==1.7.0",
  "sorl-thumbnail==12.11.0",
  "waitress==3.1.0",
  "whitenoise==6.12.0",
];
const SIGN_IN = "/dashboard/login/";

/** django-oscar, as the shop that has these records. */
export function oscarWith(records: Required<Records>): RealApplication {
  const fixture = fixtureOf(records);
  return {
    name: "oscar",
    origin: `http://${HOST}`,
    version: PACKAGES,
    install: ({ pip }) => pip(PACKAGES),
    records: fixture,
    async seed(instance) {
      await instance.run(python(instance, "django", "migrate", "--run-syncdb", "--skip-checks"));
      const load = python(instance, "django", "loaddata", "--skip-checks", "--format=json", "-");
      await instance.run({ ...load, input: JSON.stringify(fixture) });
    },
    configure,
    serve: (instance) =>
      python(
        instance,
        "waitress",
        `--listen=127.0.0.1:${instance.port}`,
        "--call",
        "django.core.wsgi:get_wsgi_application",
      ),
    ready: SIGN_IN,
    async signIn(username, { request, cookies }) {
      await request(SIGN_IN);
      const csrfmiddlewaretoken = cookies.get("csrftoken") ?? "";
      const body = new URLSearchParams({ username, password: PASSWORD, csrfmiddlewaretoken });
      const { status } = await request(SIGN_IN, { method: "POST", body });
      if (status !== 302) throw new Error(`Oscar answered ${username}'s sign-in with ${status}`);
    },
    database: "oscar.db",
    tables,
    ignored,
    // It is worked out from offers, ranges and categories, which are all watched.
    incidental: () => [{ table: "discounted" }],
  };
}
