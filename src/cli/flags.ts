/** The flags that set policy. The server takes only these, and reads them without loading the command line. */
import { parseArgs } from 'node:util';
import type { Flags } from '../core/settings/read-policy.ts';

export const POLICY_FLAGS = {
  private: { type: 'boolean', help: 'Start with nothing allowed; the settings open what you choose' },
  'read-only': { type: 'boolean', help: 'Refuse every write' },
  'require-write-confirmation': { type: 'boolean', help: 'Ask a person before every write' },
  allow: { type: 'string', multiple: true, help: 'Consent in advance: updates, invites, mail, delete-lists' },
} as const;

/** The policy flags, or `undefined` if the arguments hold anything else. */
export function serverFlags(args: string[]): Flags | undefined {
  try {
    const { values } = parseArgs({ args, options: POLICY_FLAGS });
    return {
      private: values.private,
      readOnly: values['read-only'],
      requireWriteConfirmation: values['require-write-confirmation'],
      allow: values.allow,
    };
  } catch {
    return undefined;
  }
}
