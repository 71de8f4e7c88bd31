function site(tag) {
  return tag`a`;
}
console.log(site((strings) => strings) === site((parts) => parts));
export {};
