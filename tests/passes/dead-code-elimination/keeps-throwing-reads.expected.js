export function undeclared() {
  missing;
}
export function early() {
  x;
  let x = 1;
  return x;
}
try {
  undeclared();
} catch (error) {
  console.log(error.name);
}
try {
  early();
} catch (error) {
  console.log(error.name);
}
