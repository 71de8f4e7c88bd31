// The trap wraps each method.
// with: --assume=whole-program
class Api { fetchUser(id) { return id + 1; } }
const timed = new Proxy(new Api(), { get: (target, key) => (id) => (console.log("called"), target[key](id)) });
console.log(timed.fetchUser(1));
