// The head is a non-escaping object or missing.
// with: heap-analysis constant-folding
// gone: ?.
const users = [{ name: "" }, null];
for (let i = 0; i < 3; i++) console.log(users[i]?.name?.length);
