export function constant() {
  const x = 1;
  x = 2;
}
export function early() {
  x = 2;
  let x;
}
try {
  constant();
} catch (error) {
  console.log(error.name);
}
try {
  early();
} catch (error) {
  console.log(error.name);
}
