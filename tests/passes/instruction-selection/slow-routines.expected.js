export function f(count) {
  var t, t_1;
  const words = ["#a", "", "b"];
  for (let i = 0; i < 3; i++) {
    const word = String(words[i]);
    console.log(words.concat().length, (t = words.indexOf(word) >= 0, Array.prototype.includes.length, t), word[0] === "#", (t_1 = +count + i | 0, t_1 * 31153 + (t_1 * 40503 << 16) | 0));
  }
}
f(4294967294.5);
