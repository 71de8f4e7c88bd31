// Keeps the promise until a test, in another script, replaces `storeDraft` on the prototype.
class Drafts {
  count = 0;
  storeDraft() {
    document.title = `${++this.count} stored`;
  }
}

const drafts = (globalThis.drafts = new Drafts());
document.querySelector("button").addEventListener("click", () => drafts.storeDraft());
