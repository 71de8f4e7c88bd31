// Two classes that spell a private name alike do not share it.
(function () {
  class Left { #n = 1; read(other) { return other.#n; } touch(other) { other.#n; } }
  class Right { #n = 2; read() { return this.#n; } }
  for (const attempt of [() => new Left().read(new Right()), () => new Left().touch(new Right())]) {
    try { console.log(attempt()); } catch (error) { console.log(error.name); }
  }
  class Heir extends Left { #n = 3; own() { return this.#n; } }
  console.log(new Right().read(), new Heir().own(), new Heir().read(new Heir()));
})();
