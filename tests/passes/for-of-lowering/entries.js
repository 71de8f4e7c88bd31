// The pairs are made from the keys and values as they were at the start.
// with: heap-analysis let-to-var
// gone: entries(
function show(sizes) {
  for (const [name, size] of Object.entries(sizes)) {
    console.log(name, size);
    sizes.b = 9;
  }
  for (const [index, name] of ["x", "y"].entries()) console.log(index, name);
}
show({ a: 1, b: 2 });
