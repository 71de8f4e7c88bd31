// An empty `try` and an empty `finally` go.
// gone: try
export function f() {
  try {
  } finally {
    console.log("first");
  }
  try {
    console.log("second");
  } finally {
  }
}
f();
