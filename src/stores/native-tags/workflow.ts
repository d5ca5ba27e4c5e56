/** Builders for a Shortcuts file. A wrong key or wrapper imports without complaint and binds nothing, so each is spelled once. */
import type { PlistValue } from 'plist';

type Parameters = Record<string, PlistValue>;
export type Reference = { Type: 'ExtensionInput' } | { Type: 'ActionOutput'; OutputUUID: string; OutputName: string };

const IS = 4;
const CONDITION = { less: 0, greater: 2, hasValue: 100 } as const;
const FLOW = { open: 0, end: 2 } as const;

export const INPUT: Reference = { Type: 'ExtensionInput' };

function attachment(reference: Reference): Parameters {
  return { WFSerializationType: 'WFTextTokenAttachment', Value: reference };
}

function tokenString(text: string | Reference): Parameters {
  const Value: Parameters =
    typeof text === 'string'
      ? { string: text, attachmentsByRange: {} }
      : { string: '\ufffc', attachmentsByRange: { '{0, 1}': text } };
  return { WFSerializationType: 'WFTextTokenString', Value };
}

export class Workflow {
  readonly #actions: Parameters[] = [];

  /** UUIDs are counted rather than random, so that the same source always gives the same file. */
  #nextUuid(): string {
    return `AE000000-0000-4000-8000-${String(this.#actions.length).padStart(12, '0')}`;
  }

  #add(name: string, parameters: Parameters): Reference {
    const UUID = this.#nextUuid();
    this.#actions.push({
      WFWorkflowActionIdentifier: `is.workflow.actions.${name}`,
      WFWorkflowActionParameters: { ...parameters, UUID },
    });
    return { Type: 'ActionOutput', OutputUUID: UUID, OutputName: name };
  }

  #when(subject: Reference, test: Parameters, body: () => void): void {
    const GroupingIdentifier = this.#nextUuid().replace('AE', 'AF');
    const WFInput = { Type: 'Variable', Variable: attachment(subject) };
    this.#add('conditional', { GroupingIdentifier, WFControlFlowMode: FLOW.open, WFInput, ...test });
    body();
    this.#add('conditional', { GroupingIdentifier, WFControlFlowMode: FLOW.end });
  }

  dictionary(text: Reference): Reference {
    return this.#add('detect.dictionary', { WFInput: attachment(text) });
  }

  valueIn(dictionary: Reference, key: string): Reference {
    const WFInput = attachment(dictionary);
    return this.#add('getvalueforkey', { WFInput, WFDictionaryKey: key, WFGetDictionaryValueType: 'Value' });
  }

  /** Finds reminders with no limit on their number, as a limit would hide a second match. */
  findReminders(title: Reference, list: Reference): Reference {
    const row = (Property: string, Values: Parameters): Parameters => ({
      Property,
      Operator: IS,
      Removable: true,
      Values,
    });
    return this.#add('filter.reminders', {
      WFContentItemLimitEnabled: false,
      WFContentItemFilter: {
        WFSerializationType: 'WFContentPredicateTableTemplate',
        Value: {
          WFActionParameterFilterPrefix: 1,
          WFContentPredicateBoundedDate: false,
          WFActionParameterFilterTemplates: [
            row('Title', { String: tokenString(title), Unit: 4 }),
            row('List', {
              Enumeration: { WFSerializationType: 'WFStringSubstitutableState', Value: attachment(list) },
            }),
          ],
        },
      },
    });
  }

  count(items: Reference): Reference {
    return this.#add('count', { WFCountType: 'Items', Input: attachment(items) });
  }

  ifGiven(value: Reference, body: () => void): void {
    this.#when(value, { WFCondition: CONDITION.hasValue }, body);
  }

  /** Conditions compare numbers, since a comparison of texts has been seen to fail a whole run. */
  ifNumber(number: Reference, is: 'less' | 'greater', than: number, body: () => void): void {
    this.#when(number, { WFCondition: CONDITION[is], WFNumberValue: String(than) }, body);
  }

  #edit(reminder: Reference, property: string, Mode: 'Set' | 'Remove', key: string, value: Reference): void {
    const WFInput = attachment(reminder);
    this.#add('setters.reminders', { WFInput, WFContentItemPropertyName: property, Mode, [key]: attachment(value) });
  }

  /** Replaces all of a reminder's tags. */
  setTags(reminder: Reference, tags: Reference): void {
    this.#edit(reminder, 'Tags', 'Set', 'WFReminderContentItemTags', tags);
  }

  removeTags(reminder: Reference, tags: Reference): void {
    this.#edit(reminder, 'Tags', 'Remove', 'RemoveSpecifiedValue', tags);
  }

  setParent(reminder: Reference, parent: Reference): void {
    this.#edit(reminder, 'Parent Reminder', 'Set', 'WFReminderContentItemParentReminder', parent);
  }

  stopWith(word: string): void {
    this.#add('output', { WFOutput: tokenString(word), WFNoOutputSurfaceBehavior: 'Do Nothing' });
  }

  toPlist(): Parameters {
    return {
      WFWorkflowActions: this.#actions,
      WFWorkflowClientVersion: '2700.0.0',
      WFWorkflowMinimumClientVersion: 900,
      WFWorkflowMinimumClientVersionString: '900',
      WFWorkflowIcon: { WFWorkflowIconStartColor: 431817727, WFWorkflowIconGlyphNumber: 61440 },
      WFWorkflowTypes: [],
      WFWorkflowImportQuestions: [],
      WFWorkflowHasShortcutInputVariables: true,
      WFWorkflowInputContentItemClasses: ['WFStringContentItem', 'WFDictionaryContentItem', 'WFGenericFileContentItem'],
      WFWorkflowHasOutputAction: true,
      WFWorkflowOutputContentItemClasses: ['WFStringContentItem'],
      WFWorkflowNoInputBehavior: {
        Name: 'WFWorkflowNoInputBehaviorShowError',
        Parameters: { Error: 'This shortcut is run by apple-events-mcp.' },
      },
    };
  }
}
