export function fields(text, use) {
  if (text) {
    use(text.split(/[,;]/));
  } else {
    use(["none"]);
  }
}
for (const text of ["a,b;c", ""]) {
  fields(text, (list) => console.log(list.join("|")));
}
