// `continue` resumes the generator. `break` and the generator's `return` both end the loop.
// with: heap-analysis
// gone: of upTo(
function* upTo(last) {
  for (let i = 0; ; i++) {
    if (i > last) return "unseen";
    yield i;
    console.log("resumed", i);
  }
}
export function f(last, stop) {
  for (const k of upTo(last)) {
    if (k === 0) continue;
    if (k === stop) break;
    console.log(k);
  }
  console.log("done");
}
f(1, 5);
f(5, 2);
