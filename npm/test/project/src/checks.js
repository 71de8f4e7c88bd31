// Shared by both chunks, with a live binding.
export let checks = 0;

export function checked(count) {
  checks++;
  if (count < 0) throw new RangeError("négatif 😀");
  return count;
}
