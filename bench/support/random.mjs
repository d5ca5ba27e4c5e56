// Seeded numbers and words, for the benchmarks and the fuzzer.

/** @param {number} seed */
export function generator(seed) {
  let state = seed;
  /** @param {number} below */
  const random = (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  const word = () => Array.from({ length: 4 + random(6) }, () => 'eeettaaooinnsshrdlcumwfgypbvk'[random(29)]).join('');
  return { random, word };
}
