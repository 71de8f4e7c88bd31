// In its block `g` is the block's own binding, and after it the script's variable.
function opaque(x) { return x; }
{
  let k;
  if (opaque(1)) { function g() { return 1; } g = 5; k = 1; } else { console.log(2); k = 2; }
  console.log(typeof g, k + 1);
}
console.log(0);
