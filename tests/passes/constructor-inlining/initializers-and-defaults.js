// The arguments run first, then the initializers, then the constructor.
// with: heap-analysis let-to-var
// gone: new Cursor
let made = 0;
class Cursor {
  serial = made++;
  constructor(text, start = made) {
    this.text = text;
    this.at = start;
    if (this.at > 1) this.at = 0;
  }
}
function first(text) {
  const cursor = new Cursor(text + made);
  return cursor.text[cursor.at] + cursor.serial;
}
console.log(first("ab"), first("cd"));
