// Shortcuts' actions for Reminders, on the generated Reminders database.
import { existsSync, readFileSync } from 'node:fs';
import { idOf, LIVE, remindersStore } from '../support/reminders-store.mjs';
import { readJson, writeJson } from './osascript/session.mjs';

/** With `lagMs`, a reminder that EventKit made less than so long ago is not there yet. */
function openReminders({ lagMs = 0 }) {
  const store = remindersStore(process.env.APPLE_EVENTS_LIBRARY);
  const eventKit = process.env.EVENTKIT_STANDIN_DATA;
  if (!eventKit || !existsSync(eventKit)) return store;
  const { calendars, reminders } = JSON.parse(readFileSync(eventKit, 'utf8'));
  store.mirror({
    calendars,
    reminders: reminders.filter(({ created }) => !(Date.now() - Date.parse(created) < lagMs)),
  });
  return store;
}

function tagRows(store, { Z_PK }) {
  return store.all(
    `SELECT o.Z_PK, h.ZNAME FROM ZREMCDOBJECT o JOIN ZREMCDHASHTAGLABEL h ON h.Z_PK = o.ZHASHTAGLABEL
     WHERE o.ZREMINDER3 = ? AND IFNULL(o.ZMARKEDFORDELETION, 0) = 0`,
    Z_PK,
  );
}

/** A removed tag stays as a row that is marked for deletion. */
function dropTags(store, rows) {
  for (const { Z_PK } of rows) store.all('UPDATE ZREMCDOBJECT SET ZMARKEDFORDELETION = 1 WHERE Z_PK = ?', Z_PK);
}

/** On a Mac, EventKit and the database are one store. */
function nest(store, id, parent) {
  store.nest(id, parent);
  const path = process.env.EVENTKIT_STANDIN_DATA;
  const data = path && readJson(path);
  if (data)
    writeJson(path, {
      ...data,
      reminders: data.reminders.map((each) => (each.id === id ? { ...each, parent } : each)),
    });
}

function editReminder(store, reminder, parameters, { whole, listOf, quirks }) {
  const { WFContentItemPropertyName: property, Mode: mode } = parameters;
  const needed = (key) => {
    const values = listOf(whole(parameters[key]));
    if (values.length === 0) throw new Error(`A dialog asks for ${property}`);
    return values;
  };
  if (property === 'Parent Reminder') {
    const [parent] = needed('WFReminderContentItemParentReminder');
    if (!quirks.ignoresNesting) nest(store, idOf(reminder), idOf(parent));
  } else if (property === 'Tags' && mode === 'Remove') {
    const names = needed('RemoveSpecifiedValue');
    if (!quirks.ignoresRemove)
      dropTags(
        store,
        tagRows(store, reminder).filter(({ ZNAME }) => names.includes(ZNAME)),
      );
  } else if (property === 'Tags') {
    const names = needed('WFReminderContentItemTags');
    if (mode !== 'Append') dropTags(store, tagRows(store, reminder));
    const known = store.all('SELECT ZNAME FROM ZREMCDHASHTAGLABEL').map(({ ZNAME }) => ZNAME);
    for (const name of names.map((each) => each.replace(/\s/g, '')))
      store.addTag(idOf(reminder), known.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name);
  }
}

export function remindersActions(run) {
  const { whole, text, listOf, quirks, pause } = run;
  const store = openReminders(quirks);

  function find({ WFContentItemFilter: filter, WFContentItemLimitEnabled, WFContentItemLimitNumber }) {
    const table = filter?.WFSerializationType === 'WFContentPredicateTableTemplate' ? filter.Value : {};
    const tests = (table.WFActionParameterFilterTemplates ?? []).map(({ Property, Operator, Values }) => (row) => {
      const { WFSerializationType, Value } = Values.Enumeration ?? {};
      const list = WFSerializationType === 'WFStringSubstitutableState' ? whole(Value) : undefined;
      const [actual, wanted] = { Title: [row.ZTITLE, text(Values.String)], List: [row.list, list] }[Property] ?? [];
      // What an empty value matches, and whether "is" minds case, are unknown: the wider reading is taken.
      if (!wanted || Operator !== 4 || (Property === 'List' && quirks.ignoresList)) return true;
      return actual.toLowerCase() === wanted.toLowerCase();
    });
    const rows = store
      .all(
        `SELECT r.*, (SELECT ZNAME FROM ZREMCDBASELIST WHERE Z_PK = r.ZLIST) AS list FROM ZREMCDREMINDER r WHERE ${LIVE}`,
      )
      .filter((row) => tests[table.WFActionParameterFilterPrefix === 1 ? 'every' : 'some']((test) => test(row)));
    return WFContentItemLimitEnabled ? rows.slice(0, WFContentItemLimitNumber) : rows;
  }

  return {
    'filter.reminders': find,
    async 'setters.reminders'(parameters) {
      const [first] = listOf(whole(parameters.WFInput));
      if (first) editReminder(store, first, parameters, run);
      await pause('afterEdit');
    },
  };
}
