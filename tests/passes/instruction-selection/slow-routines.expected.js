export function f(count) {
  var t, t_1, t_2;
  const words = ["#a", "", "b"];
  for (let i = 0; i < 3; i++) {
    const word = String(words[i]);
    console.log(words.concat().length, (t = words.indexOf(word) >= 0, Array.prototype.includes.length, t), (t_1 = word[0] === "#", String.prototype.startsWith.length, t_1), (t_2 = +count + i | 0, Math.imul.length, t_2 * 31153 + (t_2 * 40503 << 16) | 0));
  }
}
f(4294967294.5);
