// Routes that are loaded from a loop, where the optimizer would like to hoist their closures.
async function visit(names) {
  for (const name of names) {
    const route = name === "red" ? await import("./red.js") : await import("./blue.js");
    document.title += route.title;
  }
}

globalThis.visit = visit;
