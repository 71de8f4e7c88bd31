// `await` and an async function's `return` call a `then`, whenever the object has gained one.
(async function () {
  const late = { n: 1 };
  const give = async () => late;
  console.log((await give()).n);
  late.then = (resolve) => resolve({ n: 2 });
  console.log((await give()).n, (await late).n);

  class Lazy { get then() { return (resolve) => resolve({ n: 3 }); } }
  console.log((await new Lazy()).n);

  const seen = { n: 4 };
  const promise = (async () => seen)();
  promise.then((item) => { item.n = 5; });
  console.log((await promise).n);
})();
