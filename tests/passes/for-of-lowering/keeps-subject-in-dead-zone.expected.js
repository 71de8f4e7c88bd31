export function f() {
  const item = 1;
  try {
    for (const item of [item]) {
      console.log(item);
    }
  } catch (error) {
    console.log(error.name);
  }
}
f();
