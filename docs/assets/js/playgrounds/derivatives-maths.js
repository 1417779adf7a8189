// The secant of the simplest bowl.

/** @param {number} w */
export const bowl = (w) => w * w;

/**
 * What a nudge of h does to the cost at w.
 * @type {(w: number, h: number) => { rise: number, ratio: number }}
 */
export function secant(w, h) {
  const rise = bowl(w + h) - bowl(w);
  return { rise, ratio: rise / h };
}
