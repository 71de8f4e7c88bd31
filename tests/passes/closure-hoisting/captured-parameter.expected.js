var weigh = function (x, a) {
  return x > a ? x - a : 0;
};
function score(a, b) {
  return weigh(b, a) + weigh(3, a);
}
console.log(score(1, 5), score(4, 9));
export {};
