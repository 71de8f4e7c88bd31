// An inner function is made once, and is passed what it captured.
// with: dead-code-elimination
// gone: weigh(3)
function score(a, b) {
  function weigh(x) {
    return x > a ? x - a : 0;
  }
  return weigh(b) + weigh(3);
}
console.log(score(1, 5), score(4, 9));
