// A string is iterated by code points.
// with: heap-analysis
export function f(asText) {
  const items = asText ? "\u{1F600}" : ["a"];
  for (const item of items) console.log(item.length);
}
f(true);
