// A pattern keeps its defaults, also for a call that leaves the object out.
// with: scalar-replacement destructuring
// gone: limit:
function clamp(x, { limit = 9 } = {}) {
  return x < limit ? x : limit;
}
console.log(clamp(20, { limit: 5 }), clamp(20));
