// The hot test is not exclusive, since an earlier one has one of its literals.
// with: profile
export function run(kind) {
  if (kind === 1) return 10; else if (kind === 2) return 20; else if (kind === 3) return 25; else if (kind === 4 || kind === 1) return 30;
}
let sum = 0;
for (let i = 0; i < 300; i++) sum += run(i % 20 ? 4 : 1);
console.log(sum);
