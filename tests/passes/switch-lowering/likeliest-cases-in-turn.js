// The first case nearly always matches, which is found sooner than V8 reaches its table.
// with: profile --tune=jitless
// gone: switch
export function run(op, n) {
  switch (op) {
    case 0: return n + 1;
    case 1: n *= 2;
    case 2: return n - 1;
    case 3: break;
    case 4: return -n;
    case 5: return n * n;
    default: return 0;
  }
  return n;
}
let sum = 0;
for (let i = 0; i < 600; i++) sum += run(i % 20 ? 0 : i / 20 % 7, i);
console.log(sum, run("0", 5), run(-0, 5));
