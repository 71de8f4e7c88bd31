// `concat` makes its own copy.
// with: heap-analysis let-to-var
// gone: .slice()
function extended(list, item) {
  return list.slice().concat([item]);
}
console.log(extended([1, 2], 3).join());
