// The body sets the flag too.
export function attempt(work) {
  var failed = false, error;
  try { work(); failed = true; } catch (e) { failed = true; error = e; } finally { if (failed) throw error; }
}
try { attempt(() => { console.log("ran"); }); } catch (e) { console.log(e); }
