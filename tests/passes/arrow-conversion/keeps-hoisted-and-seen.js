// These are called early, through a callback, or as a value, or use `this` or `arguments`.
console.log(early(), [0].map(() => later()).join());
function early() { return 1; }
function later() { return 2; }
function seen() {}
function receiver() { return typeof this; }
function count() { return arguments.length; }
console.log(typeof seen.prototype, receiver(), count(1, 2));
