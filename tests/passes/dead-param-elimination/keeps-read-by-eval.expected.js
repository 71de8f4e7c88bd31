(() => {
  function f(hidden, text) {
    return eval(text);
  }
  console.log(f(1, "hidden"));
})();
