export function twice(list){function same(){}for(let i=0;i<2;i++)list.push(same);return list[0]===list[1]}console.log(twice([]));
