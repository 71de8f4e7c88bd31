export function f() {
  const item = 1;
  try {
    for (const item_1 of [item_1]) {
      console.log(item_1);
    }
  } catch (error) {
    console.log(error.name);
  }
}
f();
