// The handler saves the error before it sets the flag, and the body may leave by `return`.
// gone: finally
export function find(items, test) {
  var failed = false, error;
  try {
    for (var i = 0; i < items.length; i++) if (test(items[i])) return i;
  } catch (e) {
    error = e;
    failed = true;
  } finally {
    if (failed) throw error;
  }
  return -1;
}
console.log(find([1, 2], (n) => n > 1), find([], null));
try { find([1], () => { throw "no"; }); } catch (e) { console.log(e); }
