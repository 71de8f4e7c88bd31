// Hermes has a faster way to each of these.
// with: --tune=hermes heap-analysis
// new: .concat()
// new: .indexOf(
// gone: startsWith(
// gone: imul(
export function f(count) {
  const words = ["#a", "", "b"];
  for (let i = 0; i < 3; i++) {
    const word = String(words[i]);
    console.log(words.slice().length, words.includes(word), word.startsWith("#"), Math.imul(+count + i, 2654435761));
  }
}
f(4294967294.5);
