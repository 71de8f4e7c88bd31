export function scan(input, count) {
  var text = `${input}`;
  for (var i = 0; i < count; i++) {
    if (i > 100) {
      console.log(text.slice(1, 9));
    }
  }
}
scan("abc", 2);
console.log("done");
