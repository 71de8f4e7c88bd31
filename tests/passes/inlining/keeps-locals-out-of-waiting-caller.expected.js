export async function f(size, pause) {
  const total = (() => {
    const table = new Array(size).fill(1).map((one, index) => one + index);
    console.log(table.length, table[0], table[1]);
    return table.length;
  })();
  await pause;
  console.log(total);
}
f(3);
