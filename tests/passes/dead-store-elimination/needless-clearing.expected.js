function last(list){for(var item of list){var seen=void 0;if(item)var best=seen=item;console.log(seen)}return best}console.log(last([1,0]),last([]));export{};
