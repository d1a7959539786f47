import { hash } from "node:crypto";
import { Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { html, raw } from "hono/html";
import type { Application, Row, Sql } from "witnessbox";
import { type Environment, type Html, type Memory, may, type Roles, type Router, type Visit } from "./context.ts";
import { alert } from "./fields.ts";
import { refuseRepeats } from "./once.ts";
import { styleSheet, type Theme } from "./style.ts";

interface Design extends Pick<Application, "incidental"> {
  origin: string;
  name: string;
  theme: Theme;
  /** It needs `users`, with `login`, `name`, `role`, `password` and `active`; and `comments`, if any resource has them. */
  tables: Readonly<Record<string, readonly Row[]>>;
  /** The people and firms in the tables, word by word. None may be an ordinary word, or stand in the code of a page. */
  names?: string;
  navigation: readonly { label: string; path: string; roles?: Roles }[];
  /** Adds the pages. It is called when the first is asked for. */
  routes(router: Router): void;
}

/** An application with sign-in, roles, a frame for its pages, and a line that says what was just done. */
export function application(design: Design): Application {
  let router: Router | undefined;
  // Each trial has a database of its own.
  const memories = new WeakMap<Sql, Memory>();
  return {
    origin: design.origin,
    tables: design.tables,
    incidental: design.incidental,
    names: design.names?.split(/\s+/),
    cookies: (login) => ({ session: sessionOf(design, login) }),
    fetch(request, sql) {
      router ??= build(design);
      const memory = memories.get(sql) ?? { signOuts: new Map(), sent: new Set() };
      memories.set(sql, memory);
      return router.fetch(request, { sql, memory });
    },
  };
}

const sessionOf = ({ origin }: Design, login: unknown, signOuts = 0): string =>
  hash("sha256", `${origin} ${login} ${signOuts}`).slice(0, 24);

function signedIn(design: Design, visit: Visit): Row | undefined {
  const { sql, memory } = visit.env;
  return sql("SELECT * FROM users WHERE active = 'yes'").find(
    ({ login }) => sessionOf(design, login, memory.signOuts.get(login)) === getCookie(visit, "session"),
  );
}

/** Ends a change: goes to a page, which then says what was done. */
export function finish(visit: Visit, path: string, notice: string): Response {
  setCookie(visit, "notice", notice, { path: "/", httpOnly: true });
  return visit.redirect(path, 303);
}

export const forbidden = (visit: Visit) =>
  visit.var.page("Not allowed", html`${alert(["Your role does not allow this."])}`, { status: 403 });

function build(design: Design): Router {
  const router = new Hono<Environment>();
  const style = styleSheet(design.theme);
  const document = (title: string, body: Html) =>
    html`<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title} - ${design.name}</title><link rel="icon" href="data:,"><style>${raw(style)}</style></head>${body}</html>`;

  const signIn = (errors: string[]) =>
    document(
      "Sign in",
      html`<body class="sign-in"><main><h1>${design.name}</h1><br>${alert(errors)}<form class="card" method="post" action="/login"><div class="fields">
        <div><label for="login">User name</label><input id="login" name="login"></div>
        <div><label for="password">Password</label><input id="password" name="password" type="password"></div>
      </div><button class="primary">Sign in</button></form></main></body>`,
    );
  router.get("/login", (visit) => visit.html(signIn([])));
  router.post("/login", async (visit) => {
    const { login, password } = await visit.req.parseBody();
    const [user] = visit.env.sql("SELECT * FROM users WHERE login = ? AND active = 'yes'", String(login));
    if (!user?.password || user.password !== password)
      return visit.html(signIn(["The user name or password is wrong."]), 422);
    setCookie(visit, "session", sessionOf(design, user.login, visit.env.memory.signOuts.get(user.login)), {
      httpOnly: true,
    });
    return visit.redirect("/", 303);
  });
  router.post("/logout", (visit) => {
    const { signOuts } = visit.env.memory;
    const user = signedIn(design, visit);
    if (user) signOuts.set(user.login, (signOuts.get(user.login) ?? 0) + 1);
    deleteCookie(visit, "session");
    return visit.redirect("/login", 303);
  });

  router.use(async (visit, next) => {
    const user = signedIn(design, visit);
    if (!user) return visit.html(signIn([]), 401);
    visit.set("user", user);
    visit.set("page", (title, body, { status = 200, actions } = {}) => {
      const notice = deleteCookie(visit, "notice");
      const main = html`<main>${notice && html`<div role="status">${notice}</div>`}<div class="title"><h1>${title}</h1>${actions}</div>${body}</main>`;
      return visit.html(document(title, html`<body>${header(design, visit)}${main}</body>`), status);
    });
    return next();
  });
  router.use(refuseRepeats);
  design.routes(router);
  router.notFound((visit) => visit.var.page("Not found", html`<p>There is no such page.</p>`, { status: 404 }));
  // Hono would answer 500, and a fault of ours would pass for the agent's.
  router.onError((error) => {
    throw error;
  });
  return router;
}

function header({ name, navigation }: Design, visit: Visit): Html {
  const links = navigation
    .filter(({ roles }) => may(visit, roles))
    .map(
      ({ label, path }) =>
        html`<a href="${path}" ${`${visit.req.path}/`.startsWith(`${path}/`) ? raw('aria-current="page"') : ""}>${label}</a>`,
    );
  return html`<header><a class="brand" href="/">${name}</a><nav>${links}</nav>
    <form class="account" method="post" action="/logout">${visit.var.user.name} (${visit.var.user.role}) <button>Sign out</button></form></header>`;
}
