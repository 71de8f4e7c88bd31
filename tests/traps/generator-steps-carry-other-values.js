// The last step of a generator has what it returns or is told to, and `yield*` passes on what is sent.
(function () {
  function* one() { const sent = yield { n: 1 }; return sent; }
  function* outer() { const back = yield* one(); yield back; }
  const steps = outer(), token = { n: 2 };
  console.log(steps.next().value.n);
  steps.next(token).value.n = 3;
  console.log(token.n, one().return({ n: 4 }).value.n);
})();
