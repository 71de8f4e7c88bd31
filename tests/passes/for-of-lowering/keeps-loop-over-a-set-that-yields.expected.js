const sizes = new Set([1, 2]);
export function* doubled() {
  for (var size of sizes) {
    yield size * 2;
  }
}
export async function show() {
  for (var size of sizes) {
    console.log(await size);
  }
  for (var size_1 of sizes) {
    for await (var again of new Set([size_1])) {
      console.log(again);
    }
  }
}
console.log([...doubled()].join());
show();
