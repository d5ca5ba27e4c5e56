import * as z from 'zod';

/** The portable part of JSON Schema: one plain type for each field, and no references. */
export interface ArgumentSchema {
  type?: 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object';
  description?: string;
  enum?: (string | number)[];
  items?: ArgumentSchema;
  properties?: Record<string, ArgumentSchema>;
  /** Marks an object that takes any property. */
  isOpen?: true;
  /** A `0` here is never passed over as a blank, as that would change what its object means. */
  zeroIsReal?: true;
  /** The value that the argument has when it is left out. */
  implied?: number;
  /** Properties that are accepted but not advertised. */
  unadvertised?: string[];
}

export type ArgumentSchemas = Record<string, ArgumentSchema>;

function structureOf(schema: z.core.$ZodType): ArgumentSchema {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'optional':
      return argumentSchema(def.innerType);
    case 'pipe':
      return argumentSchema(def.in._zod.def.type === 'transform' ? def.out : def.in);
    case 'union':
      // The first form is the one to advertise.
      return def.options[0] ? argumentSchema(def.options[0]) : {};
    case 'enum':
      return { type: 'string', enum: Object.values(def.entries) };
    case 'number':
      return { type: 'format' in def ? 'integer' : 'number' };
    case 'array':
      return { type: 'array', items: argumentSchema(def.element) };
    case 'object':
      return {
        type: 'object',
        properties: argumentSchemas(def.shape),
        ...(def.catchall?._zod.def.type === 'unknown' && { isOpen: true }),
      };
    case 'string':
    case 'boolean':
      return { type: def.type };
    default:
      return {};
  }
}

/**
 * Leaves out bounds and patterns, which cost tokens and are enforced anyway. zod's own converter works them all out,
 * which would take a tenth of the start-up time.
 */
function argumentSchema(schema: z.core.$ZodType): ArgumentSchema {
  return { ...structureOf(schema), ...z.globalRegistry.get(schema) };
}

export function argumentSchemas(shape: z.core.$ZodShape): ArgumentSchemas {
  return Object.fromEntries(Object.entries(shape).map(([name, schema]) => [name, argumentSchema(schema)]));
}
