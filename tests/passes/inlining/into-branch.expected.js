export function fields(text,use){text?use(text.split(/[,;]/)):use(["none"])}for(let text of["a,b;c",""])fields(text,list=>console.log(list.join("|")));
