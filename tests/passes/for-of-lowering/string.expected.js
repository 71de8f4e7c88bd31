export function lengths(value) {
  var t = `${value}`;
  for (var i = 0; i < t.length; i++) {
    {
      var character = (t.charCodeAt(i + 0) & 64512) === 55296 && (t.charCodeAt(i + 1) & 64512) === 56320 ? t[i] + t[++i] : t[i];
      console.log(character.length);
    }
  }
}
lengths("a\ud83d\ude00\ud83d\ud83d\ude00\ude00");
