// A bound function hands its target the receiver and the leading arguments, and `new` ignores the receiver.
(function () {
  function Pair(a, b) { this.sum = a.n + b.n; }
  const target = { sum: 0 };
  const Bound = Pair.bind(target, { n: 1 });
  console.log(new Bound({ n: 2 }).sum, target.sum, new Bound({ n: 0 }) instanceof Pair);
  Bound({ n: 5 });
  console.log(target.sum, Bound.length, Bound.name);

  const state = { n: 0 };
  function bump(step) { this.n += step; }
  globalThis.bumper = bump.bind(state, 2);
  globalThis.bumper();
  console.log(state.n);
})();
