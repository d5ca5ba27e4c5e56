// Interprets a Shortcuts file. As on a Mac, a wrong key or wrapper is no error: it binds nothing. What would open a
// dialog throws.
import { parse } from 'plist';

export const SIGNATURE = 'AEA1';

const listOf = (value) => (value === undefined || value === '' ? [] : [value].flat());

export const actionsOf = (signed) => parse(signed.slice(SIGNATURE.length)).WFWorkflowActions;

/**
 * Gives the output, if any. The library's `quirks` are the ways in which a Mac might differ, and its `notes` is the file
 * of the stand-in Notes.app. `pause` is awaited at the points where a test may step in.
 */
export async function runWorkflow(signed, input, { quirks = {}, notes }, pause) {
  const actions = actionsOf(signed).map((action) => ({
    name: action.WFWorkflowActionIdentifier.replace('is.workflow.actions.', ''),
    parameters: action.WFWorkflowActionParameters,
  }));
  const [outputs, variables] = [new Map(), new Map()];
  function referred({ Type, OutputUUID, VariableName, Aggrandizements: [property] = [] } = {}) {
    const value = {
      ExtensionInput: input,
      ActionOutput: outputs.get(OutputUUID),
      Variable: variables.get(VariableName),
    }[Type];
    return property?.Type === 'WFPropertyVariableAggrandizement' ? value?.[property.PropertyName] : value;
  }
  const whole = (value) => (value?.WFSerializationType === 'WFTextTokenAttachment' ? referred(value.Value) : undefined);
  /** A field that holds one value and nothing else passes rich text on as it is. */
  function text(value) {
    if (value?.WFSerializationType !== 'WFTextTokenString') return undefined;
    const { string, attachmentsByRange } = value.Value;
    const at = (index) => referred(attachmentsByRange[`{${index}, 1}`]) ?? '';
    return string === '\ufffc' ? at(0) : string.replace(/\ufffc/g, (_, index) => at(index));
  }

  function holds({ WFInput, WFCondition, WFNumberValue, WFConditionalActionString: wanted }) {
    const subject = WFInput?.Type === 'Variable' ? whole(WFInput.Variable) : undefined;
    if (WFCondition === 100) return listOf(subject).length > 0;
    const source = actions.find(({ parameters }) => parameters.UUID === WFInput.Variable.Value.OutputUUID);
    // Only a Text action's output can be compared with a text. Whether case counts is unknown, so here it does not.
    if (WFCondition === 4 && source?.name === 'gettext')
      return subject.toLowerCase() === (typeof wanted === 'string' ? wanted : text(wanted)).toLowerCase();
    if (![0, 2].includes(WFCondition) || typeof WFNumberValue !== 'string')
      throw new Error('The If action is not valid');
    return WFCondition === 0 ? subject < Number(WFNumberValue) : subject > Number(WFNumberValue);
  }

  const run = { whole, text, listOf, quirks, pause };
  const steps = {
    'detect.dictionary': ({ WFInput }) => JSON.parse(whole(WFInput) ?? '{}'),
    getvalueforkey: ({ WFInput, WFDictionaryKey }) => whole(WFInput)?.[WFDictionaryKey],
    gettext: ({ WFTextActionText }) => String(text(WFTextActionText) ?? ''),
    appendvariable: ({ WFVariableName: name, WFInput }) =>
      variables.set(name, [...listOf(variables.get(name)), ...listOf(whole(WFInput))]).get(name),
    count: ({ Input, WFCountType }) => (WFCountType === 'Items' ? listOf(whole(Input)).length : 0),
    ...(actions.some(({ name }) => name === 'filter.notes')
      ? (await import('./shortcuts-notes.mjs')).notesActions(run, notes)
      : (await import('./shortcuts-reminders.mjs')).remindersActions(run)),
  };

  /** Runs the actions from `start` to before `end`, and gives `{ output }` if one of them stops the shortcut. */
  async function perform(start, end) {
    for (let index = start; index < end; index++) {
      const { name, parameters } = actions[index];
      if (name === 'output') return { output: text(parameters.WFOutput) };
      const group = parameters.GroupingIdentifier;
      if (!group) {
        outputs.set(parameters.UUID, await steps[name](parameters));
        continue;
      }
      const close = actions.findLastIndex((each) => each.parameters.GroupingIdentifier === group);
      const isLoop = name === 'repeat.each';
      for (const item of isLoop ? listOf(whole(parameters.WFInput)) : holds(parameters) ? [true] : []) {
        if (isLoop) variables.set('Repeat Item', item);
        const stopped = await perform(index + 1, close);
        if (stopped) return stopped;
      }
      index = close;
    }
    return undefined;
  }
  return (await perform(0, actions.length))?.output;
}
