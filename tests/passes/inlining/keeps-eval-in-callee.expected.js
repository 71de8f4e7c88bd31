function f(text) {
  function look(code) {
    return eval(code);
  }
  {
    let hidden = 1;
    return look(text);
  }
}
console.log(f("typeof hidden"));
