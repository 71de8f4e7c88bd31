// The field is read again after the call that moves it.
// with: heap-analysis let-to-var
// gone: while (cursor.at
const skip = (cursor) => (cursor.at += 2);
function sum(cursor, end) {
  let total = 0;
  while (cursor.at < end) {
    total += cursor.at++;
    if (cursor.at === 3) skip(cursor);
  }
  return total;
}
const cursor = { at: 0 };
console.log(sum(cursor, 8), cursor.at);
