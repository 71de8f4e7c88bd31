// No code gets `scaledLength` as a value, so it may come to name a function.
// with: --assume=whole-program
// gone: .plainLength(
function Span() { this.size = 3; }
Span.prototype.plainLength = function () { return this.size; };
Span.prototype.scaledLength = function (by) { return this.plainLength() * by; };
Promise.resolve(new Span()).then((span) => console.log(span.scaledLength(2)));
