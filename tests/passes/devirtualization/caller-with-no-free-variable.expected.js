function plainLength(self) {
  return self.size;
}
function Span() {
  this.size = 3;
}
Span.prototype.plainLength = function () {};
Span.prototype.scaledLength = function (by) {
  return plainLength(this) * by;
};
Promise.resolve(new Span()).then((span) => console.log(span.scaledLength(2)));
export {};
