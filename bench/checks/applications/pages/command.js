// Breaks the promise: only the server's JSON names `showBanner`.
class Commands {
  showBanner(text) {
    document.body.append(text);
  }
}

document.querySelector("button").addEventListener("click", async () => {
  const { action, argument } = await (await fetch("command.json")).json();
  new Commands()[action](argument);
});
