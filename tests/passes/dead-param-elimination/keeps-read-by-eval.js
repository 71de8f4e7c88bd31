// Only `eval` reads the parameter.
// with: script
(() => {
  function f(hidden, text) {
    return eval(text);
  }
  console.log(f(1, "hidden"));
})();
