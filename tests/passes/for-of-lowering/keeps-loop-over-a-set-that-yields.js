// A callback cannot suspend its caller.
// with: --tune=hermes heap-analysis let-to-var
const sizes = new Set([1, 2]);
export function* doubled() {
  for (const size of sizes) yield size * 2;
}
export async function show() {
  for (const size of sizes) console.log(await size);
  for (const size of sizes) for await (const again of new Set([size])) console.log(again);
}
console.log([...doubled()].join());
show();
