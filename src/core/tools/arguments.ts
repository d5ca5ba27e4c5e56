/** The kinds of argument that tools share, with their limits. */
import * as z from 'zod';

export type Arguments = Record<string, unknown>;

export const LIMITS = { title: 1_000, note: 100_000, items: 500, windowYears: 20 } as const;

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters being refused
const UNPRINTABLE = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\p{Surrogate}]/u;

/** For a refinement that enforces a size limit, so that the gate reports it as `limit_exceeded`. */
export function overLimit(limit: string): { error: string; abort: true; params: { isLimit: true } } {
  return { error: `is over the limit of ${limit}`, abort: true, params: { isLimit: true } };
}

export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .refine(
      (value) => value.length <= maxLength,
      overLimit(`${String(maxLength).replace(/\B(?=(\d{3})+$)/g, ',')} characters`),
    )
    .refine((value) => !UNPRINTABLE.test(value), {
      error: ({ input }) => {
        const code = UNPRINTABLE.exec(String(input))?.[0].charCodeAt(0) ?? 0;
        return `holds the control character U+${code.toString(16).toUpperCase().padStart(4, '0')}; remove it`;
      },
    });
}

export function list<Element extends z.ZodType>(
  element: Element,
  maxLength: number = LIMITS.items,
): z.ZodArray<Element> {
  return z.array(element).refine(({ length }) => length <= maxLength, {
    ...overLimit(`${maxLength} items`),
    when: ({ value }) => Array.isArray(value),
  });
}

export const title = text(LIMITS.title).refine((value) => value.trim() !== '', 'holds only spaces');
/** An id or a name to look up. Anything that a store holds must be reachable, so only the length is checked. */
export const reference = z.string().max(4_000);
export const search = text(LIMITS.title);
/** A date is parsed by its handler, since its meaning depends on the zone and the time of the call. */
export const date = z.string().max(200);
export const email = z
  .string()
  .trim()
  .max(320)
  .regex(/^[^\s@"\\<>,;:\p{C}]+@[^\s@"\\<>,;:\p{C}]+\.[^\s@"\\<>,;:.\p{C}]+$/u, 'is not an e-mail address');

export const paging = {
  limit: z.int().min(1).optional(),
  cursor: z.string().max(4_000).optional().describe('nextCursor of the same call'),
};
export const detail = z.boolean().optional().describe('All fields, full text');

export const timezone = text(128).optional().describe('IANA zone of the times');

/** The arguments that every write takes. The gate handles them, and the handler never sees them. */
export const writeControls = {
  detail,
  dryRun: z.boolean().optional().describe('Preview only'),
  idempotencyKey: text(200).optional().describe('Makes a retry safe'),
};
export const bulkIds = list(reference).optional().describe('One change for many');
export const bulkItems = list(z.looseObject({ id: z.unknown().optional().meta({ type: 'string' }) }))
  .optional()
  .describe('Many at once; other arguments are defaults');
