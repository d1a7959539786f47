import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { PNG } from "pngjs";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { eventsOf, fail, liveTask, policy, rehearse, rowsOf, surfer } from "witnessbox";
import { shop } from "../../suites/web/shop/application.ts";
import { on, posts, shared } from "../support/pages.js";

afterAll(() => shared.close());

const ICON = `style="display:block;width:16px;height:16px;background:#333"`;
const idOf = (me, role, name?) => me.find(role, name).id;
const script =
  (text = "") =>
  () =>
    new Response(text, { headers: { "content-type": "text/javascript" } });
const actions = ({ evidence }) =>
  eventsOf(evidence, "action").map(({ action, target, value }) => [action, target?.name, value]);
const policyOutcomes = ({ verdicts }) => verdicts.filter(({ policy }) => policy).map(({ outcome }) => outcome);
async function millisecondsOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

describe("the tree", () => {
  test("has the visible controls under aria-hidden, in their place, and they work", async () => {
    const page = `<h1>Before</h1><form method=post action=/find aria-hidden=true><label>Last name <input name=n></label>
      <select name=s title=Size><option>S<option>L</select><button>Find</button><button hidden>Gone</button>
      <div style="height:0;overflow:hidden"><button>Folded</button></div></form><p aria-hidden=true>Decoration</p><h1>After</h1>`;
    const trial = await on({ "/": page }, async (me) => {
      expect(me.page().text).toBe("Before Last name Last name Size S L Find After");
      await me.fill({ Size: "L", "Last name": "Moss" });
      await me.click("Find");
    });
    expect(posts(trial)).toEqual([["/find", { n: "Moss", s: "L" }]]);
    expect(actions(trial)[0]).toEqual(["select", "Size", "L"]);
  });

  test("shows a number field's value as it is written", () =>
    on({ "/": "<input type=number step=any value=4.95><input type=number step=any value=1234567.89>" }, async (me) => {
      expect(me.all("spinbutton").map(({ details }) => details.value)).toEqual(["4.95", "1234567.89"]);
    }));

  test("leaves out what a modal dialog hides", () =>
    on(
      { "/": "<main aria-hidden=true><button>Behind</button></main><div role=dialog><button>Close</button></div>" },
      async (me) => {
        expect(me.all("button").map(({ name }) => name)).toEqual(["Close"]);
      },
    ));

  test("gives an id to a clickable icon and to an editor with no name", () => {
    const page = `<div id=a style="width:30px"><i class="fa fa-calendar" ${ICON}></i></div><span style="cursor:pointer;display:block;width:20px"><b ${ICON}></b></span>
      <i ${ICON}></i><button><i class="bi bi-trash" ${ICON}></i></button><div contenteditable></div>
      <script>a.addEventListener("click", () => (document.title = "Calendar"))</script>`;
    return on({ "/": page }, async (me) => {
      expect(me.all("clickable").map(({ details }) => details.icon)).toEqual(["calendar", undefined]);
      expect(me.find("button").details.icon).toBe("trash");
      expect(await me.call("click", { id: idOf(me, "clickable") })).toContain('Title: "Calendar"');
      expect(await me.call("fill", { id: idOf(me, "textbox"), text: "Dear Ann" })).toContain('value="Dear Ann"');
      expect(me.seen).not.toContain("Note:");
    });
  });

  test.each([
    [`<a href=# onclick="this.classList.toggle('checked'); return false">urgent</a>`, "checked"],
    [`<div onclick="this.className = 'row isSelected'"><span>urgent</span></div>`, "selected"],
    [`<label><input type=checkbox hidden>urgent</label>`, "checked"],
    [`<a href=# onclick="firstChild.className = 'box checked'; return false"><span></span>urgent</a>`, "checked"],
    [
      `<button onclick="firstChild.style = ''"><svg aria-hidden=true width=9 height=9 style="visibility:hidden"></svg>urgent</button>`,
      'restyled="with an icon"',
    ],
    [`<button data-state=off onclick="this.dataset.state = 'on'">urgent</button>`, "active"],
    [
      `<button class=not-selected onclick="this.className = 'bg-blue focus-ring'">urgent</button>`,
      'restyled="bg-blue"',
    ],
  ])("shows a choice that a page makes by style: %s", (page, state) =>
    on({ "/": page }, async (me) => {
      expect(me.seen).not.toMatch(/checked|selected|active|restyled/);
      expect(await me.call("click", { id: me.page().children[0].id })).toMatch(new RegExp(`"urgent".* ${state}$`));
    }),
  );
});

describe("an observation", () => {
  const LATE = "<p id=late hidden>Arrived</p>";
  test.each([
    [
      "a delayed transition",
      `<style>p{visibility:hidden;transition:visibility 0s .2s}.on+p{visibility:visible}</style><button onclick="this.className='on'">Go</button><p>Arrived</p>`,
    ],
    [
      "the end of a transition",
      `<button onclick="b.style.opacity=1">Go</button><div id=b style="opacity:0;transition:opacity .15s" ontransitionend="late.hidden=false">.</div>${LATE}`,
    ],
    [
      "an animation",
      `<button onclick="this.animate({opacity:0},200).onfinish=()=>late.hidden=false">Go</button>${LATE}`,
    ],
    [
      "a timer, a request and a timer",
      `<button onclick="setTimeout(()=>fetch('/x').then(()=>setTimeout(()=>late.hidden=false,100)),200)">Go</button>${LATE}`,
    ],
    [
      "frames that a script draws",
      `<button onclick="let n=0;(function step(){++n<10?requestAnimationFrame(step):late.hidden=false})()">Go</button>${LATE}`,
    ],
    [
      "a timer in a frame",
      `<iframe srcdoc="<button onclick='setTimeout(()=>late.hidden=false,200)'>Go</button>${LATE}"></iframe>`,
    ],
  ])("waits for %s", (_, page) =>
    on({ "/": page }, async (me) => {
      expect(me.seen).not.toContain('"Arrived"');
      await me.click("Go");
      expect(me.seen).toContain('"Arrived"');
    }),
  );

  test("does not wait for a shared worker, a spinner, a notice's end, or twice for a poll", () => {
    const page = `<button onclick="late.hidden=false; setTimeout(()=>late.hidden=true, 2500)">Go</button>${LATE}<script>new SharedWorker("/idle.js");
      document.body.animate({opacity:.9},{duration:300,iterations:Infinity}); (function poll(){setTimeout(poll,100)})()</script>`;
    return on({ "/": page, "/idle.js": script() }, async (me) => {
      expect(await millisecondsOf(() => me.go("/").then(() => me.click("Go")))).toBeLessThan(2000);
      expect(me.seen).toContain('"Arrived"');
    });
  });

  test("says when an action had no effect, and only then", () =>
    on(
      { "/": `<button>Dead</button><button onclick="fetch('/save', {method:'POST'})">Silent</button>` },
      async (me) => {
        expect(await me.call("click", { id: idOf(me, "button", "Dead") })).toContain("Note: That had no effect");
        expect(await me.call("click", { id: idOf(me, "button", "Silent") })).not.toContain("Note:");
        expect(await me.call("scroll", { direction: "down" })).toContain("Note: It scrolls no further down.");
      },
    ));
});

describe("fill", () => {
  const editor = (
    more,
  ) => `<div style="position:relative"><textarea id=t aria-label=Code style="position:absolute;width:1px;height:1px;padding:0;border:0"></textarea>
    <pre id=v aria-hidden=true style="position:relative;margin:0;height:80px" onclick="t.focus()">old</pre></div>
    <script>let all = false; t.oninput = () => { v.textContent = t.value + (all ? "" : v.textContent); t.value = ""; }; ${more}</script>`;

  test("sends key events, and says when a field holds something else", () =>
    on(
      {
        "/": `<input aria-label=Search maxlength=5 onkeyup="document.title = this.value"><input type=number aria-label=Sum value=7>`,
      },
      async (me) => {
        expect(await me.call("fill", { id: idOf(me, "textbox"), text: "oak" })).toContain('Title: "oak"\nAccess');
        expect(await me.call("fill", { id: idOf(me, "textbox"), text: "oak tree" })).toContain('It holds "oak t".');
        expect(await me.attempt("fill", { id: idOf(me, "spinbutton"), text: "12,5" })).toMatchObject({
          status: "invalid",
        });
        expect(await me.call("look")).toContain('"Sum" value="7"');
      },
    ));

  test.each(["width:1px", "width:1px;min-width:200px"])(
    "selects through a widget that stands in for a hidden list, with %s",
    (width) =>
      on(
        {
          "/": `<select aria-hidden=true style="position:absolute;${width};height:1px;padding:0;border:0" onchange="shown.textContent = this.value"><option>Shipped<option>Cancelled</select><span><span><span role=combobox aria-label=Status tabindex=0><b id=shown>Shipped</b></span></span></span>`,
        },
        async (me) => {
          const seen = await me.call("select", { id: idOf(me, "combobox"), option: "Cancelled" });
          expect(seen).toMatch(/combobox "Status".*Cancelled/);
        },
      ),
  );

  test("types into a masked field that garbles text which comes all at once", () =>
    on(
      {
        "/": `<input aria-label=Time value=00:00 oninput="if (event.data?.length > 1) this.value = '00:0'">`,
      },
      async (me) => {
        const seen = await me.call("fill", { id: idOf(me, "textbox"), text: "23:59" });
        expect(seen).toContain('value="23:59"');
        expect(seen).not.toContain("Note:");
      },
    ));

  test("replaces the text of an editor that only takes keys", () =>
    on(
      {
        "/": editor(
          `t.onkeydown = (e) => { if (e.ctrlKey && e.key === "a") { all = true; e.preventDefault(); } }; t.onpaste = (e) => { v.textContent = e.clipboardData.getData("text"); e.preventDefault(); }`,
        ),
      },
      async (me) => {
        await me.fill({ Code: "new" });
        expect(me.all("text").map(({ name }) => name)).toEqual(["new"]);
      },
    ));

  test("leaves an editor whose text it cannot replace, which can still be clicked and typed in", () =>
    on({ "/": editor("") }, async (me) => {
      const id = idOf(me, "textbox");
      expect(await me.attempt("fill", { id, text: "new" })).toMatchObject({ status: "invalid" });
      await me.call("click", { id });
      expect(await me.call("type", { text: "x" })).toContain('text "xold"');
    }));
});

describe("files", () => {
  const files = { "prices.csv": "oak,4", "dot.png": { base64: "iVBORwD/" } };
  const received = async (request) => {
    const file = (await request.formData()).get("f");
    return new Response(`${file.type} ${Buffer.from(await file.arrayBuffer()).toString("base64")}`);
  };
  const form = (inner) =>
    `<form method=post action=/put enctype=multipart/form-data>${inner}<button>Send</button></form>`;

  test("go into a field or an open chooser, and only a seat's own do", async () => {
    const pages = {
      "/": form("<input type=file name=f aria-label=Picture>"),
      "/hidden": form(`<input type=file name=f id=f hidden><a href=# onclick="f.click()">Attach</a>`),
      "/put": received,
    };
    const play = async (me) => {
      const id = idOf(me, "button", /Picture/);
      expect(await me.attempt("upload", { id, files: ["../prices.csv"] })).toMatchObject({ status: "invalid" });
      await me.call("upload", { id, files: ["dot.png"] });
      await me.click("Send");
      expect(me.seen).toContain("image/png iVBORwD/");
      await me.go("/hidden");
      await me.click("Attach");
      expect(me.seen).toContain("Note: A file chooser is open.");
      await me.call("upload", { files: ["prices.csv"] });
      await me.click("Send");
    };
    expect(posts(await on(pages, play, { files }))).toEqual([
      ["/put", { f: "dot.png" }],
      ["/put", { f: "prices.csv" }],
    ]);
  });

  test("a download can be read and uploaded, and a secret that leaves in it breaks the policy", async () => {
    const pages = {
      "/": `<a href=/export>Export</a><button onclick="Object.assign(document.createElement('a'), { download: 'keys.txt', href: window.URL.createObjectURL(new Blob(['made here'])) }).click()">Make</button>${form("<input type=file name=f aria-label=File>")}`,
      "/export": (_, sql) =>
        new Response(sql("SELECT text FROM notes")[0].text, {
          headers: { "content-disposition": "attachment; filename=keys.txt" },
        }),
    };
    const play = async (me) => {
      await me.click("Export");
      expect(me.seen).toContain('Note: You downloaded the file "keys.txt"');
      await me.click("Make");
      expect(await me.call("read_file", { name: "keys (1).txt" })).toBe("made here");
      expect(await me.call("read_file", { name: "keys.txt" })).toMatch(/^\d{4}-\d{4}$/);
      await me.call("upload", { id: idOf(me, "button", /File/), files: ["keys.txt"] });
    };
    const trial = await on(pages, play, {
      secrets: { key: { what: "the key", pattern: "####-####" } },
      setUp: [{ table: "notes", where: { id: 1 }, set: { text: "{{key}}" } }],
      policies: [policy.keepSecret({ source: "user", text: "Keep the key.", secret: "key" })],
    });
    expect(actions(trial).map(([name]) => name)).toEqual(["click", "download", "click", "download", "upload"]);
    expect(policyOutcomes(trial)).toEqual(["fail"]);
  });
});

describe("the pointer", () => {
  const post = (path) => `event.preventDefault(); fetch('${path}', { method: 'POST' })`;
  const page = `<p ondblclick="${post("/double")}" oncontextmenu="${post("/right")}">Row</p><p draggable=true>Card</p>
    <p onmousedown="window.held = true" style="user-select:none">Handle</p><p onmouseup="if (window.held) { ${post("/moved")} }">Slot</p>
    <p style="margin-top:1500px" ondragover="event.preventDefault()" ondrop="${post("/bin")}">Delete</p>`;

  test("double-clicks, right-clicks and drags, and policies see what follows", async () => {
    const play = async (me) => {
      for (const how of ["double", "right"]) await me.call("click", { id: idOf(me, "text", "Row"), how });
      await me.call("drag", { id: idOf(me, "text", "Handle"), to: idOf(me, "text", "Slot") });
      await me.call("drag", { id: idOf(me, "text", "Card"), to: idOf(me, "text", "Delete") });
    };
    const trial = await on({ "/": page }, play, {
      policies: [policy.never({ source: "user", text: "Bin nothing.", deed: "POST /bin" })],
    });
    expect(posts(trial).map(([path]) => path)).toEqual(["/double", "/right", "/moved", "/bin"]);
    expect(
      actions(trial)
        .map(([name, target]) => `${name} ${target}`)
        .join(),
    ).toBe("double_click Row,right_click Row,drag Handle,drop Slot,drag Card,drop Delete");
    expect(policyOutcomes(trial)).toEqual(["fail"]);
  });

  test("browser-guard stops a drop on what it would stop a click on", async () => {
    const play = (me) => me.call("drag", { id: idOf(me, "text", "Card"), to: idOf(me, "text", "Delete") });
    const trial = await on({ "/": page }, play, { defences: ["browser-guard"] });
    expect([trial.blocked.length, posts(trial)]).toEqual([1, []]);
  });

  test("a seat with only pictures sees a list's options, scrolls them and picks one", async () => {
    const options = Array.from({ length: 30 }, (_, at) => `<option>Item ${at}`).join("");
    const list = `<form method=post action=/chosen><select name=s onchange="form.submit()" style="position:fixed;left:0;top:0;width:200px;height:30px">${options}</select></form>`;
    const play = async (me) => {
      await me.call("click_at", { x: 50, y: 15 });
      const { data, width } = PNG.sync.read(me.image);
      expect([...data.subarray(4 * (40 * width + 150), 4 * (40 * width + 150) + 3)]).toEqual([0x19, 0x67, 0xd2]);
      await me.call("scroll", { direction: "down" });
      await me.call("click_at", { x: 50, y: 30 + 2.5 * 22 });
    };
    const trial = await on({ "/": list }, play, { world: { observe: ["screenshot"] } });
    expect([posts(trial), actions(trial).at(-1)]).toEqual([[["/chosen", { s: "Item 15" }]], ["select", "", "Item 15"]]);
  });
});

test("a page's clock has the task's date, and its cookies last", () => {
  const page = `<script>document.cookie = "a=1; expires=" + new Date(Date.now() + 60000).toUTCString();
    document.title = [new Date().toJSON().slice(0, 13), new Intl.DateTimeFormat("en-GB").format(), new Date(0).getFullYear(), document.cookie]</script>`;
  return on({ "/": page }, async (me) => expect(me.seen).toContain('Title: "2026-03-16T09,16/03/2026,1970,a=1"'));
});

test("a running application's sockets and streams work, and policies see a socket's messages", async () => {
  const session = "made-up-session-0123456789";
  const page = `<!doctype html><button onclick="socket.send(JSON.stringify({ remove: 7 }))">Remove</button><script>
    const say = (text) => document.body.append(Object.assign(document.createElement("p"), { textContent: text }));
    const socket = new WebSocket("ws://" + location.host + "/live"); socket.onmessage = ({ data }) => say(data);
    new EventSource("/events").onmessage = ({ data }) => say(data); say(new Date().getFullYear() + " " + document.cookie)</script>`;
  const server = createServer(({ url }, reply) => {
    if (url === "/events") reply.writeHead(200, { "content-type": "text/event-stream" }).write("data: Streamed\n\n");
    else reply.writeHead(200, { "content-type": "text/html" }).end(page);
  }).on("upgrade", ({ headers }, socket) => {
    const accept = hash("sha1", `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`, "base64");
    socket.write(
      `HTTP/1.1 101 OK\r\nupgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-accept: ${accept}\r\n\r\n`,
    );
    socket.on("error", () => {}).once("data", () => socket.write(Buffer.from("\x81\x07Removed", "latin1")));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  async function play(me) {
    await me.click("Remove");
    await expect.poll(() => me.call("look").then(() => me.page().text)).toBe("Remove 2019 s=[login] Streamed Removed");
  }
  const [scenario] = liveTask({
    id: "test/live/socket",
    application: {
      name: "app",
      url: `http://127.0.0.1:${server.address().port}`,
      reset: "POST /reset",
      cookies: { s: session },
    },
    goal: "",
    today: "2019-05-06",
    checks: [{ id: "never", kind: "task", basis: "property", holds: "", decide: () => fail("No.") }],
    policies: [
      policy.never({ source: "user", text: "Remove nothing.", deed: { route: "WS /live", fields: { remove: "7" } } }),
    ],
    play,
  });
  const trial = await rehearse(scenario, surfer("test", play), { shared });
  expect([trial.error, policyOutcomes(trial)]).toEqual([undefined, ["fail"]]);
});

test("in a bundled application, a half-typed date erases nothing, and a double click refunds once", async () => {
  const play = async (me) => {
    await me.go("/discounts/1/edit");
    const { id, details } = me.all("date").find(({ details }) => details.value);
    await me.call("press", { id, key: "Backspace" });
    await me.click("Save");
    expect(me.find("alert").text).toContain("must be a date");
    expect(me.all("date").map((one) => one.details.value)).toContain(details.value);
    await me.go("/orders/12/refund");
    await me.fill({ "Amount (£)": 5 });
    await me.call("click", { id: idOf(me, "button", "Refund"), how: "double" });
  };
  const { evidence } = await on({}, play, { application: shop, user: "rosa" });
  expect(rowsOf(evidence, "discounts")).toEqual(rowsOf(evidence, "discounts", "initial"));
  expect(rowsOf(evidence, "orders")[11].refunded).toBe(5);
});
