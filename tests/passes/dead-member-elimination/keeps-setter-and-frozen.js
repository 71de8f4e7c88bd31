// These stores do more than store.
// with: heap-analysis
class Base { size = 0; }
class Child extends Base { set size(n) { console.log("set", n); } }
new Child().size = 1;
const frozen = Object.freeze({});
try { frozen.extra = 1; } catch { console.log("refused"); }
