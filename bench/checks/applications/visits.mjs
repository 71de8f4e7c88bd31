// What a user does on each page. The options of a visit are those of `visit` in browser.mjs. `readsNameOf` is a function whose
// name a library reads, for a message or to copy it to a wrapper. That does no harm, but --check-assumptions must report it.
import fs from "node:fs";

const served = (name) => JSON.parse(fs.readFileSync(new URL(`../../web/data/${name}`, import.meta.url), "utf8"));

const inTurn = (...steps) => async (page) => {
  for (const step of steps) await step(page);
};
const press = (...keys) => inTurn(...keys.map((key) => (page) => page.keyboard.press(key)));
const type = (text) => (page) => page.keyboard.type(text);
const paste = (text) => inTurn((page) => page.evaluate((copied) => navigator.clipboard.writeText(copied), text), press("Control+v"));
const click = (selector, options) => (page) => page.locator(selector).first().click(options);
const hover = (selector, position) => (page) => page.locator(selector).first().hover({ position });
const resize = (width, height) => (page) => page.setViewportSize({ width, height });
const wheel = (pixels) => (page) => page.mouse.wheel(0, pixels);
const until = (selector) => (page) => page.locator(selector).waitFor({ state: "attached" });

const drag = (from, to, button = "left") => async ({ mouse }) => {
  await mouse.move(...from);
  await mouse.down({ button });
  await mouse.move(...to, { steps: 4 });
  await mouse.up({ button });
};

/** Types through an input method, as for Japanese. */
const compose = (spelling, text) => async (page) => {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: spelling, selectionStart: spelling.length, selectionEnd: spelling.length });
  await devtools.send("Input.insertText", { text });
};

/** Some applications go on, after a pause of this length, to a state in which little can be done. They are stopped there. */
const FIRST_PAUSE_MS = 20;
const LONG_JSON = JSON.stringify(Array.from({ length: 150 }, (_, id) => ({ id, text: "שלום world" })), null, 2);
const NOTE = `due: 2025-03-09T02:30
base: &base { tags: !!set { a, b }, size: 0x1f }
copy: *base
text: >-
  folded # not a comment
---
# "Plan" -- see example.com

| Step | Cost |
|---|--:|
| ~~one~~ | [2][ref] |

> 1. <b>nested</b> ![picture](p.png)

[ref]: /costs 'All costs'`;

/** The applications of bench/web that run in a browser. Those with no steps take no input. */
export const APPLICATIONS = {
  editor: {
    droppedTimer: FIRST_PAUSE_MS,
    steps: {
      "click in a line": click(".cm-line >> nth=2"),
      "type": inTurn(press("End", "Enter"), type('"list": [1, {"a": null}],')),
      "paste": paste('\n"pasted": [true,\nfalse],'),
      "select by word": press("Control+Shift+ArrowLeft", "Control+Shift+ArrowLeft", "Shift+ArrowUp"),
      "cut": press("Control+x"),
      "paste what was cut": press("Control+Home", "Control+v"),
      "undo": press("Control+z", "Control+z"),
      "redo": press("Control+y"),
      "move, copy and indent lines": press("Alt+ArrowDown", "Shift+Alt+ArrowDown", "Control+]"),
      "select a syntax node": press("Control+i", "Control+i"),
      "compose": inTurn(press("Control+End"), compose("にほ", "日本")),
      "double-click": click(".cm-line >> nth=3", { clickCount: 2, position: { x: 40, y: 8 } }),
      "select by dragging": drag([45, 20], [110, 60]),
      "drag the selection": drag([70, 40], [100, 130]),
      "search": inTurn(press("Control+Home", "Control+f"), type("e"), press("Enter")),
      "replace all": inTurn(click("[name=replace]"), type("E"), click("[name=replaceAll]")),
      "close the panel": inTurn(click("[name=search]"), press("Escape")),
      "paste a long text": inTurn(press("Control+a"), paste(LONG_JSON)),
      "go to a line": inTurn(press("Control+Alt+g"), type("304"), press("Enter")),
      "move through right-to-left text": press("End", ...Array(10).fill("ArrowLeft"), "Delete"),
      "page up": press("PageUp"),
      "resize": resize(400, 3000),
    },
  },
  lit: {
    printsChecksum: true,
    data: { "todos.json": [...served("todos.json"), { id: 9, summaryLine: "<b>Rest</b>", finished: true }] },
    steps: {
      "tab": press("Tab"),
      "press a button by key": press("Enter"),
      "click": click("button >> nth=1"),
      "remove and reattach": (page) => page.locator("todo-list").evaluate((list) => document.body.prepend(list, "moved")),
      "set an attribute": (page) => page.locator("todo-item").first().evaluate((item) => item.setAttribute("todotext", "Renamed")),
    },
  },
  vue: {
    droppedTimer: FIRST_PAUSE_MS,
    steps: {
      "type": inTurn(click("input"), type("apr")),
      "delete": press("Backspace"),
      "click": click("button >> nth=1"),
      "paste": inTurn(click("input", { clickCount: 3 }), paste("pear")),
      "press a button by key": press("Tab", "Space"),
      "compose": inTurn(click("input", { clickCount: 3 }), compose("あ", "a")),
      "follow a link": click("a"),
    },
  },
  chart: {
    printsChecksum: true,
    steps: {
      "hover over a point": hover("canvas", { x: 340, y: 135 }),
      "click the legend": click("canvas", { position: { x: 270, y: 344 } }),
      "hover over a bar": hover("canvas", { x: 175, y: 280 }),
      "leave": hover("body", { x: 750, y: 10 }),
    },
  },
  store: { printsChecksum: true, data: { "users.json": [...served("users.json"), { userId: 7, displayName: " Zoë ", contactEmail: "z@example.com", extra: [] }] } },
  react: {
    readsNameOf: "Route",
    droppedTimer: FIRST_PAUSE_MS,
    steps: {
      "tab": press("Tab"),
      "check by key": press("Space"),
      "hold a button down": inTurn(hover("a >> nth=1"), (page) => page.mouse.down()),
      "follow its link": (page) => page.mouse.up(),
      "type": inTurn(click("input"), press("End"), type(", please")),
      "cut": press("Control+a", "Control+x"),
      "paste": paste("Ring twice"),
      "press a button by key": press("Tab", "Enter"),
    },
  },
  pdf: { printsChecksum: true, readsNameOf: "MarkdownIt" },
  stream: { printsChecksum: true },
  three: { printsChecksum: true },
};

/** Pages that put the libraries of those applications under a user's control. */
export const PAGES = {
  dashboard: {
    steps: {
      "hover over bars": hover("#bar", { x: 300, y: 120 }),
      "click a bar": click("#bar", { position: { x: 500, y: 130 } }),
      "click the legend": click("#bar", { position: { x: 350, y: 16 } }),
      "hover over an arc": hover("#doughnut", { x: 445, y: 105 }),
      "hide an arc": click("#doughnut", { position: { x: 350, y: 16 } }),
      "hover over the radar": hover("#radar", { x: 400, y: 90 }),
      "add data": press("a"),
      "remove data": press("d"),
      "resize": resize(300, 600),
    },
  },
  notes: {
    readsNameOf: "MarkdownIt",
    steps: {
      "type": inTurn(click("textarea"), type("due: soon")),
      "type bad YAML": type(": [1"),
      "paste": inTurn(press("Control+a"), paste(NOTE)),
      "export": inTurn(click("button"), until("output:not(:empty)")),
    },
  },
  viewer: {
    steps: {
      "pick": click("canvas", { clickCount: 2 }),
      "turn": drag([100, 100], [160, 130]),
      "pan": drag([100, 100], [130, 90], "right"),
      "zoom": wheel(300),
      "pan by key": press("ArrowLeft"),
      "resize": resize(500, 600),
    },
  },
};

/** Pages on which something outside the script uses the method `method`. */
export const BREACHES = {
  template: {
    method: "addParcel",
    body: '<div x-data="van"><button @click="van.addParcel()">Load</button><span x-text="van.parcels"></span></div>',
    steps: { click: click("button") },
  },
  command: {
    method: "showBanner",
    body: "<button>Poll</button>",
    data: { "command.json": { action: "showBanner", argument: "Back at noon" } },
    steps: { click: (page) => Promise.all([page.waitForEvent("requestfinished"), click("button")(page)]) },
  },
  spy: {
    method: "storeDraft",
    body: "<button>Save</button>",
    steps: {
      click: inTurn((page) => page.evaluate(() => {
        const prototype = Object.getPrototypeOf(globalThis.drafts);
        const original = prototype.storeDraft;
        prototype.storeDraft = function () {
          console.log("the spy was called");
          return original.call(this);
        };
      }), click("button")),
    },
  },
};
