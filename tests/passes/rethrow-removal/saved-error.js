// The error is only thrown again.
// gone: finally
export function attempt(work) {
  var failed = false, error;
  try { work(); } catch (e) { failed = true; error = e; } finally { if (failed) throw error; }
}
try { attempt(() => { console.log("ran"); throw "no"; }); } catch (e) { console.log(e); }
