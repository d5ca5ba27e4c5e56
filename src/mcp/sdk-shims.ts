/**
 * Takes the place of the SDK's Node shims in the bundle. Those load Ajv at start, to check the answers to
 * `elicitInput`, which this server never calls: it reads a form's answer itself.
 */
export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error('This server is built without a JSON Schema validator.');
  }
}

export const { process } = globalThis;
