// Each yield gets a copy of the loop's body.
// with: heap-analysis let-to-var
// gone: of framed(
function* framed(items) {
  yield "start";
  for (const item of items) yield item;
  yield "end";
}
function show(items) {
  for (const item of framed(items)) {
    if (item === 2) continue;
    if (item === 4) break;
    console.log(item);
  }
}
show([1, 2, 3]);
show([4, 5]);
