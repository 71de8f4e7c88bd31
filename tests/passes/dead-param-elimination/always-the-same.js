// A parameter that is always one constant goes once that has propagated.
// with: propagation
// gone: factor
function scale(factor, x) {
  return x * factor;
}
console.log(scale(3, 1), scale(3, 2));
