import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { launch, ZONES } from '../support/product.ts';
import { CONTRACT_STORES, can, given, NAMES } from '../support/stores.ts';

export const [FIRST, SECOND, SPARE] = NAMES;

/** What a clock in the zone shows at an instant, written as the product writes it. */
function shown(at, zone) {
  const clock = new Intl.DateTimeFormat('sv-SE', { timeZone: zone, dateStyle: 'short', timeStyle: 'medium' }).format(
    at,
  );
  const offset = new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' })
    .format(at)
    .split('GMT')[1];
  return clock.replace(' ', 'T') + (offset || '+00:00');
}

function shownForClock(clock, zone) {
  const asUtc = Date.parse(`${clock}Z`);
  const offsets = [-1, 1].map((days) => shown(asUtc + days * 86_400_000, zone).slice(19));
  return offsets.map((offset) => shown(Date.parse(clock + offset), zone)).find((text) => text.startsWith(clock));
}

/**
 * Runs the same tests on each store in each zone. Before each test the two collections of `tool` are new and empty.
 * `world.at('2027-03-10T09:00')` is that local time as a result shows it.
 */
export function onEveryStore(tool, define, { zones = ZONES } = {}) {
  for (const store of CONTRACT_STORES) {
    if (store.eventsOnly && tool === 'reminders_lists') continue;
    describe.skipIf(store.skip).each(store.zones ?? zones)(`${store.name} in %s`, (zone) => {
      const world = {
        zone,
        store: store.reportedName ?? store.name,
        at: (clock) => shownForClock(clock, zone),
        instant: (text) => shown(Date.parse(text), zone),
        can: (feature) => can(store, feature),
        addAttendee: (id, address) => store.addAttendee(world.server.env, id, address),
        hostileTexts: HOSTILE_TEXTS.map((text) => (can(store, 'carets') ? text : text.replace('^', ''))),
        given: (feature, fields) => given(store, feature, fields),
        /** A test of a feature. On a store that lacks it, all must go well until a call is refused as unsupported. */
        testOf: (feature, name, run) =>
          can(store, feature)
            ? test(name, run)
            : test(`refuses: ${name}`, () => expect(run()).rejects.toThrow(/ failed: unsupported: .*\. \w/)),
      };
      const ours = async () => (await world.server.all(tool, {})).filter(({ title }) => NAMES.includes(title));
      const removeOurs = async () => {
        for (const { id } of await ours())
          await (store.removeCollection?.(world.server.env, tool, id) ??
            world.server.call(tool, { action: 'delete', id }));
      };
      let isOurs = false;
      beforeAll(async () => {
        world.server = await launch({ env: { ...(await store.open()), TZ: zone }, args: ['--allow=delete-lists'] });
        if ((await ours()).length > 0)
          throw new Error(`Something is already named ${NAMES.join(' or ')}. Rename or remove it first.`);
        isOurs = true;
      });
      beforeEach(async () => {
        await removeOurs();
        for (const name of [FIRST, SECOND])
          await (store.addCollection?.(world.server.env, tool, name) ??
            world.server.call(tool, { action: 'create', name }));
      });
      afterAll(async () => {
        if (isOurs) await removeOurs();
        await world.server?.close();
      });
      define(world);
    });
  }
}

const HOSTILE_TEXTS = [
  '"quoted" \\back\\slash\\n, comma; semicolon: colon ^n',
  '--list=Other -e',
  '"); Application("Mail").quit(); ("  $(touch x) `id` </script>',
  'one\nEND:VEVENT\nEND:VTODO\nBEGIN:VALARM\n ATTENDEE:mailto:a@example.com',
  `🛒 Groceries 周末 עברית हिन्दी 👨‍👩‍👧 ${'é🛒'.repeat(60)}`,
];
