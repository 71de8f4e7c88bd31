// A field that start-up code overwrites before anything reads it has only the later value.
// with: heap-analysis
// gone: settings.limit)
const settings = {};
settings.limit = void 0;
settings.limit = 7;
function show() {
  console.log(settings.limit);
}
[1, 2].forEach(show);
