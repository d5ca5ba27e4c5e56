/** The mail commands that only a person runs: building the index, and saving an attachment. */

import type { Command } from 'commander';
import { quote } from '../core/errors.ts';
import { counted } from '../core/plural.ts';
import type { ResultRecord } from '../core/results/envelope.ts';
import type { Context, Tool } from '../core/tools/definition.ts';
import { optionsOf, type SettingsFor } from './actions/options.ts';
import { byReference } from './actions/run.ts';
import { helpFor } from './help/help.ts';
import { withProgress } from './output/progress.ts';
import { asJson, say } from './output/terminal.ts';
import { warn } from './output/wording.ts';
import { performAsRead } from './perform.ts';

export function addMailCommands(noun: Command, tool: Tool, settingsFor: SettingsFor): void {
  async function run(
    command: Command,
    work: (context: Context) => Promise<ResultRecord>,
    sentence: (record: ResultRecord) => string,
  ): Promise<void> {
    const { json, flags } = optionsOf(command);
    const reply = await performAsRead(settingsFor(flags), tool, command.name(), work);
    say(json ? asJson(reply.envelope) : sentence(reply.envelope.records[0] ?? {}));
    if (!json) reply.envelope.warnings?.forEach(warn);
  }

  const index = noun.command('index').description('Build the full-text index now, and wait until it is whole');
  index.action(async () => {
    const { buildIndex } = await import('../apps/mail/text-index/build.ts');
    await run(
      index,
      (context) => withProgress((onProgress) => buildIndex(context, onProgress)),
      ({ messages }) => `The mail index is whole, with ${counted(Number(messages), 'message')}.`,
    );
  });

  const save = noun
    .command('save')
    .description("Save a message's attachment as a file")
    .argument('<id>', helpFor('mail', 'save', 'id'))
    .argument('[name]', helpFor('mail', 'save', 'name'))
    .requiredOption('-o, --output <file>', 'Where to save it')
    .option('--force', 'Replace that file');
  save.action(
    async (reference: string, name: string | undefined, { output, force }: { output: string; force?: boolean }) => {
      const { findAttachment } = await import('../apps/mail/read/attachment.ts');
      const { writeOutput } = await import('./transfer/files.ts');
      async function work(context: Context, id: string): Promise<ResultRecord> {
        const { load, size = 0, ...found } = await findAttachment(context, id, name);
        writeOutput(output, load(size), force === true);
        return { name: found.name, bytes: size, path: output };
      }
      const sentence = (record: ResultRecord): string => `Saved ${quote(String(record.name))} to ${output}.`;
      await byReference(settingsFor(optionsOf(save).flags, process.env), tool, { id: reference }, ({ id }) =>
        run(save, (context) => work(context, String(id)), sentence),
      );
    },
  );
}
