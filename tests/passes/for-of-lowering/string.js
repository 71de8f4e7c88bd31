// A surrogate pair stays together, and a lone half stays alone.
// with: heap-analysis let-to-var --tune=v8
// new: charCodeAt
export function lengths(value) {
  for (const character of `${value}`) console.log(character.length);
}
lengths("a\ud83d\ude00\ud83d\ud83d\ude00\ude00");
