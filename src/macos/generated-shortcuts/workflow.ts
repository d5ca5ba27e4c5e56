/** Builders for a Shortcuts file. A wrong key or wrapper imports without complaint and binds nothing, so each is spelled once. */
import type { PlistValue } from 'plist';

export type Parameters = Record<string, PlistValue>;
export type Reference =
  | { Type: 'ExtensionInput' }
  | { Type: 'Variable'; VariableName: string }
  | { Type: 'ActionOutput'; OutputUUID: string; OutputName: string };

/** After `missing` and `refused`, nothing has been written. */
export const ANSWERS = ['done', 'missing', 'refused'] as const;
export type ShortcutAnswer = (typeof ANSWERS)[number];

const OPERATOR = { less: 0, greater: 2, is: 4, contains: 99, hasValue: 100 } as const;
const FLOW = { open: 0, end: 2 } as const;

export const INPUT: Reference = { Type: 'ExtensionInput' };

/** A whole value, such as a note or a list. */
export function attachment(reference: Reference): Parameters {
  return { WFSerializationType: 'WFTextTokenAttachment', Value: reference };
}

/** A value in a text field. */
export function tokenString(text: string | Parameters): Parameters {
  const Value: Parameters =
    typeof text === 'string'
      ? { string: text, attachmentsByRange: {} }
      : { string: '\ufffc', attachmentsByRange: { '{0, 1}': text } };
  return { WFSerializationType: 'WFTextTokenString', Value };
}

export class Workflow {
  readonly #actions: Parameters[] = [];
  readonly #uuidDigits: { action: string; group: string };

  /** Signing fails if a UUID is in use in the library, so each workflow needs hexadecimal digits of its own. */
  constructor(uuidDigits: { action: string; group: string }) {
    this.#uuidDigits = uuidDigits;
  }

  /** UUIDs are counted rather than random, so that the same source always gives the same file. */
  #nextUuid(of: 'action' | 'group'): string {
    return `${this.#uuidDigits[of]}000000-0000-4000-8000-${String(this.#actions.length).padStart(12, '0')}`;
  }

  /** `name` is an app's whole identifier for the action, or the end of one of Shortcuts' own. */
  add(name: string, parameters: Parameters): Reference {
    const UUID = this.#nextUuid('action');
    this.#actions.push({
      WFWorkflowActionIdentifier: name.startsWith('com.') ? name : `is.workflow.actions.${name}`,
      WFWorkflowActionParameters: { ...parameters, UUID },
    });
    return { Type: 'ActionOutput', OutputUUID: UUID, OutputName: name };
  }

  #group(name: string, parameters: Parameters, body: () => void): void {
    const GroupingIdentifier = this.#nextUuid('group');
    this.add(name, { GroupingIdentifier, WFControlFlowMode: FLOW.open, ...parameters });
    body();
    this.add(name, { GroupingIdentifier, WFControlFlowMode: FLOW.end });
  }

  #when(subject: Reference, test: Parameters, body: () => void): void {
    this.#group('conditional', { WFInput: { Type: 'Variable', Variable: attachment(subject) }, ...test }, body);
  }

  dictionary(text: Reference): Reference {
    return this.add('detect.dictionary', { WFInput: attachment(text) });
  }

  valueIn(dictionary: Reference, key: string): Reference {
    const WFInput = attachment(dictionary);
    return this.add('getvalueforkey', { WFInput, WFDictionaryKey: key, WFGetDictionaryValueType: 'Value' });
  }

  /** A value, or one of its properties, as text. */
  text(value: Reference, PropertyName?: string): Reference {
    const property = PropertyName && { Aggrandizements: [{ Type: 'WFPropertyVariableAggrandizement', PropertyName }] };
    return this.add('gettext', { WFTextActionText: tokenString({ ...value, ...property }) });
  }

  addToVariable({ VariableName }: { VariableName: string }, value: Reference): void {
    this.add('appendvariable', { WFVariableName: VariableName, WFInput: attachment(value) });
  }

  /** Finds what matches every row, with no limit on the number, as a limit would hide a second match. */
  find(
    kind: 'reminders' | 'notes',
    rows: [property: string, operator: 'is' | 'contains', values: Parameters][],
    more?: Parameters,
  ): Reference {
    return this.add(`filter.${kind}`, {
      ...more,
      WFContentItemLimitEnabled: false,
      WFContentItemFilter: {
        WFSerializationType: 'WFContentPredicateTableTemplate',
        Value: {
          WFActionParameterFilterPrefix: 1,
          WFContentPredicateBoundedDate: false,
          WFActionParameterFilterTemplates: rows.map(([Property, operator, Values]) => ({
            Property,
            Operator: OPERATOR[operator],
            Removable: true,
            Values,
          })),
        },
      },
    });
  }

  /** Loops must not be nested, as Shortcuts then gives their items other names. */
  forEach(items: Reference, body: (item: Reference) => void): void {
    const item: Reference = { Type: 'Variable', VariableName: 'Repeat Item' };
    this.#group('repeat.each', { WFInput: attachment(items) }, () => body(item));
  }

  ifGiven(value: Reference, body: () => void): void {
    this.#when(value, { WFCondition: OPERATOR.hasValue }, body);
  }

  /** `subject` must come from `text`: comparing any other value with a text fails the whole run. */
  ifText(subject: Reference, wanted: string | Reference, body: () => void): void {
    const WFConditionalActionString = typeof wanted === 'string' ? wanted : tokenString(wanted);
    this.#when(subject, { WFCondition: OPERATOR.is, WFConditionalActionString }, body);
  }

  /** Stops with `missing` if there are none, and passes over `body` if there are several. */
  ifExactlyOne(items: Reference, body: () => void): void {
    const count = this.add('count', { WFCountType: 'Items', Input: attachment(items) });
    const ifCount = (is: 'less' | 'greater', than: number, then: () => void): void =>
      this.#when(count, { WFCondition: OPERATOR[is], WFNumberValue: String(than) }, then);
    ifCount('less', 1, () => this.stopWith('missing'));
    ifCount('greater', 0, () => ifCount('less', 2, body));
  }

  stopWith(answer: ShortcutAnswer): void {
    this.add('output', { WFOutput: tokenString(answer), WFNoOutputSurfaceBehavior: 'Do Nothing' });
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
