export function twice(text){return text=text.length,text+text}console.log(twice("abc"));
