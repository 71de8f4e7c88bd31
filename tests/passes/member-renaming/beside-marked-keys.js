// A dictionary keeps its entries on the instance, under marked keys.
// with: --assume=whole-program -Os
// gone: putEntry
class Dictionary {
  putEntry(key) { this["$" + key] = 1; }
  hasEntry(key) { return "$" + key in this; }
}
const words = new Dictionary();
for (const letter of "etnr") {
  console.log(words.hasEntry(letter));
  words.putEntry(letter);
}
