export function f(asText) {
  const items = asText ? "\ud83d\ude00" : ["a"];
  for (const item of items) {
    console.log(item.length);
  }
}
f(true);
