// A method that no code looks for goes. One that `in` asks for stays.
// with: heap-analysis
// gone: unused
class Tool {
  unused() {}
  asked() {}
}
console.log("asked" in new Tool());
