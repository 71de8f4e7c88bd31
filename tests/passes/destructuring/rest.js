// The rest of an array with no holes is a slice.
// with: heap-analysis let-to-var
// gone: ...
function show(items) {
  const [head, ...tail] = items;
  console.log(head, tail.length);
}
show([1, 2, 3]);
show([]);
