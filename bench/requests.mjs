// The calls and tokens that everyday requests take, on a generated year, beside mcp-server-apple-events.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { changes } from './support/changes.mjs';
import { table } from './support/measure.mjs';
import { peerOn } from './support/peer.mjs';
import { bundle, connect, using } from './support/product.mjs';
import { questions } from './support/questions.mjs';
import { busyYear } from './support/year.mjs';

/**
 * The tokens of each reply that a request takes.
 * @param {import('./support/product.mjs').Server} server
 * @param {import('./support/requests.mjs').Request['ours']} request
 */
async function repliesTo(server, request) {
  /** @type {number[]} */
  const tokens = [];
  await request(async (tool, input) => {
    const result = await server.call(tool, input);
    tokens.push(countTokens(result.text));
    return result;
  });
  return tokens;
}

/** @param {number[]} values */
const sum = (values) => values.reduce((all, each) => all + each, 0);

const year = await busyYear();
const server = await connect(year.env, [bundle, '--allow=invites,updates']);
const columns = ['Request', 'Calls', 'Tokens', "Peer's calls", "Peer's tokens", 'Ratio', 'Last reply, target'];
for (const [title, requests, mostCalls] of /** @type {const} */ ([
  ['Questions', questions(year), 1],
  ['Changes, with finding the items', changes(year), 2],
])) {
  const row = table(title, columns);
  for (const { words, ours, peer, peerEvents = [], peerReminders = year.reminders, target } of requests) {
    try {
      const own = await repliesTo(server, ours);
      const theirs = peer && (await using(peerOn(peerReminders, peerEvents)(), (other) => repliesTo(other, peer)));
      const last = own.at(-1) ?? 0;
      row(
        words,
        `${own.length}${own.length > mostCalls ? ', missed' : ''}`,
        sum(own),
        ...(theirs ? [theirs.length, sum(theirs), (sum(own) / sum(theirs)).toPrecision(2)] : ['', '', '']),
        target ? `${last} of ${target}${last > target ? ', missed' : ''}` : '',
      );
    } catch (error) {
      process.exitCode = 1;
      row(words, `wrong: ${String(error).replace(/\s+/g, ' ').slice(0, 400)}`);
    }
  }
}
await server.close();
year.cloud.close();
