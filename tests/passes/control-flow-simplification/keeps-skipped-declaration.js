// The skipped case declares what the chosen one reads.
export function f() {
  switch (2) {
    case 1:
      let x = 1;
    case 2:
      return x;
  }
}
try {
  console.log(f());
} catch (error) {
  console.log(error.name);
}
