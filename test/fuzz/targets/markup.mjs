// Tags, checklists and links in a reminder's notes: an edit does what it says, and leaves the rest.
import assert from 'node:assert/strict';
import {
  addSubtasks,
  editSubtask,
  readSubtasks,
  removeSubtask,
  reorderSubtasks,
} from '../../../src/apps/reminders/markup/checklist.ts';
import { replaceLink } from '../../../src/apps/reminders/markup/links.ts';
import { appendProse, replaceProse } from '../../../src/apps/reminders/markup/prose.ts';
import { addTags, readTags, removeTags, setTags } from '../../../src/apps/reminders/markup/tags.ts';
import { mutateText, pick } from '../mutate.mjs';

const CHECKLIST = '---SUBTASKS---\n[ ] {0a} Buy #milk\n[x] {1b} Call [#Ann]\n---END SUBTASKS---';
const LINKS = 'URLs:\n- https://example.com/a#top\n- tel:1';
const SAMPLES = [
  `[#home] [#big plan]\nAsk in #general today.\n\n${CHECKLIST}\n\n${LINKS}`,
  `${LINKS}\n\n${CHECKLIST}\nAfter #2027年`.replaceAll('\n', '\r\n'),
  'Plain words, C# and #42',
];
const tokens = [
  '[#',
  ']',
  '[#a] ',
  '#b ',
  '##',
  '[ ] {2c} Item\n',
  '---SUBTASKS---',
  '---END SUBTASKS---',
  'URLs:',
  '- a:b\n',
];
const ITEM = { id: 'feedbeef', title: 'New item', isCompleted: false };

export const generate = (random) => mutateText(random, pick(random, SAMPLES), { tokens, longest: 100_000 });

const idsOf = (notes) => readSubtasks(notes).map(({ id }) => id);
const tagsOf = (notes) => readTags(notes).sort();

export function check(notes) {
  const [tags, items, ids] = [tagsOf(notes), readSubtasks(notes), idsOf(notes)];
  const keepsItems = (edited, what) => assert.deepEqual(readSubtasks(edited), items, `${what} changed the checklist`);

  const tagged = addTags(notes, ['zq']);
  assert.deepEqual(tagsOf(tagged), [...tags, 'zq'].sort(), 'Adding a tag did not add just that');
  keepsItems(tagged, 'Adding a tag');
  assert.deepEqual(
    tagsOf(removeTags(notes, tags.slice(0, 1))),
    tags.slice(1),
    'Removing a tag did not remove just that',
  );
  assert.ok(tagsOf(setTags(notes, ['zq'])).includes('zq'), 'Setting a tag did not add it');
  // Without its tag, such a line is a marker.
  if (!notes.split('\n').some((line) => line.includes('[#') && line.includes('SUBTASKS')))
    assert.ok(idsOf(setTags(notes, [])).length >= ids.length, 'Clearing tags lost a subtask');

  assert.deepEqual(
    readSubtasks(addSubtasks(notes, [ITEM])),
    [...items, ITEM],
    'Adding a subtask did not add just that',
  );
  if (items[0]) {
    const [{ id, isCompleted }, ...rest] = items;
    // Once the first checklist has gone, a second one shows.
    if (rest.length > 0 || notes.split('---END').length === 2)
      assert.deepEqual(readSubtasks(removeSubtask(notes, id)), rest, 'Removing a subtask did not remove just that');
    const toggled = editSubtask(notes, id, { isCompleted: !isCompleted });
    assert.ok(editSubtask(toggled, id, { isCompleted }) === notes, 'Two toggles changed the notes');
    assert.deepEqual(idsOf(reorderSubtasks(notes, ids.toReversed())), ids.toReversed(), 'The order is not as asked');
  }

  for (const [what, edited] of Object.entries({
    'New text': replaceProse(notes, 'zq:zq'),
    Appending: appendProse(notes, 'zq:zq'),
    'A link': replaceLink(notes, undefined, 'zq:zq'),
  })) {
    assert.ok(edited.includes('zq:zq'), `${what} is not there`);
    assert.deepEqual(tagsOf(edited), tags, `${what} changed the tags`);
    keepsItems(edited, what);
  }
}
