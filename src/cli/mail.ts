/** The mail commands that only a person runs: building the index, and saving an attachment. */
import type { Command } from 'commander';
import * as z from 'zod';
import { quote } from '../core/errors.ts';
import type { ResultRecord } from '../core/results/envelope.ts';
import { type Context, readAction, type Tool } from '../core/tools/definition.ts';
import { optionsOf, type SettingsFor } from './options.ts';
import { withProgress } from './progress.ts';
import { asJson } from './run-action.ts';
import { say } from './terminal.ts';
import { warn } from './wording.ts';

export function addMailCommands(noun: Command, tool: Tool, settingsFor: SettingsFor): void {
  /** The work passes the gate as a read of the mail tool, so that the policy applies to it. */
  async function run(
    command: Command,
    work: (context: Context) => Promise<ResultRecord>,
    sentence: (record: ResultRecord) => string,
  ): Promise<void> {
    const { json, flags } = optionsOf(command);
    const { runCall } = await import('../core/gate/gate.ts');
    const action = readAction({
      description: command.description(),
      done: '',
      input: z.object({}),
      load: async () => async (_input, context) => ({ store: 'mail', records: [await work(context)], total: 1 }),
    });
    const oneAction = { ...tool, actions: { [command.name()]: action } };
    const reply = await runCall(settingsFor(flags), oneAction, { action: command.name() }, { fromCommandLine: true });
    if ('ticket' in reply) return;
    say(json ? asJson(reply.envelope) : sentence(reply.envelope.records[0] ?? {}));
    if (!json) for (const warning of reply.envelope.warnings ?? []) warn(warning);
  }

  const index = noun.command('index').description('Build the full-text index now, and wait until it is whole');
  index.action(async () => {
    const { buildIndex } = await import('../apps/mail/text-index/build.ts');
    await run(
      index,
      (context) => withProgress((onProgress) => buildIndex(context, onProgress)),
      ({ messages }) => `The mail index is whole, with ${messages} message(s).`,
    );
  });

  const save = noun
    .command('save')
    .description("Save a message's attachment as a file")
    .argument('<id>', "The message's id")
    .argument('[name]', "The attachment's name, if there are several")
    .requiredOption('-o, --output <file>', 'Where to save it')
    .option('--force', 'Replace that file');
  save.action(async (id: string, name: string | undefined, { output, force }: { output: string; force?: boolean }) => {
    const { findAttachment } = await import('../apps/mail/attachment.ts');
    const { writeOutput } = await import('./transfer-files.ts');
    async function work(context: Context): Promise<ResultRecord> {
      const { load, size = 0, ...found } = await findAttachment(context, id, name);
      writeOutput(output, load(size), force === true);
      return { name: found.name, bytes: size, path: output };
    }
    await run(save, work, (record) => `Saved ${quote(String(record.name))} to ${output}.`);
  });
}
