class Pad {
  byString() {
    return 1;
  }
  byKey() {
    return 2;
  }
  onPress() {
    return 3;
  }
  lineWidth() {
    return 4;
  }
  toJSON() {
    return 5;
  }
}
const pad = new Pad();
const camel = (text) => text.replace(/-(.)/, (_, letter) => letter.toUpperCase());
const names = ["byString", ...Object.keys({ byKey: 0 }), "on" + camel("-press"), camel("line-width")];
console.log(names.map((name) => pad[name]()).join(), JSON.stringify(pad));
export {};
