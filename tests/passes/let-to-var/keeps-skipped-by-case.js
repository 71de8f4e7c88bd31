// A jump to a later case passes over the declaration.
export function f(n) {
  switch (n) {
    case 0:
      let x = 1;
    case 1:
      return x;
  }
}
try {
  console.log(f(1));
} catch (error) {
  console.log(error.name);
}
