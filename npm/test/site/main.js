// Routes that are loaded from a loop, out of which an optimizer might hoist their closures.
async function visit(names) {
  for (const name of names) {
    const route = name === "red" ? await import("./red.js") : await import("./blue.js");
    document.title += route.title;
  }
}

globalThis.visit = visit;
