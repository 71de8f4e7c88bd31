let made = 0;
class Cursor {
  serial = made++;
  constructor(text, start = made) {
    this.text = text;
    this.at = start;
    if (this.at > 1) {
      this.at = 0;
    }
  }
}
function first(text) {
  var t = text + made;
  var self = { serial: void 0, text: void 0, at: void 0 };
  label1: {
    var value = made++;
    break label1;
  }
  self.serial = value;
  var text_1 = t;
  var t_1 = void 0;
  var start = t_1 === void 0 ? made : t_1;
  label1: {
    self.text = text_1;
    self.at = start;
    if (self.at > 1) {
      self.at = 0;
    }
    void 0;
    break label1;
  }
  var cursor = self;
  return cursor.text[cursor.at] + cursor.serial;
}
console.log(first("ab"), first("cd"));
export {};
