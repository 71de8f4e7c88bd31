// A chain in a hot result, store or test of a loop becomes jumps.
// with: profile propagation --tune=quickjs
// gone: ||
export function scan(n, step) {
  var side;
  do side = n % 3 === 0 || n % 5 === 0 ? "left" : "right";
  while (--n % 7 && n > 0);
  return side === "left" || step(n);
}
let text = "";
for (let i = 0; i < 400; i++) text = text.slice(-40) + scan(i, String);
console.log(text);
