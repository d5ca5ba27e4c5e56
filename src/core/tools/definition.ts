/** An operation is defined once, as data. The MCP schema, the command line and the reference page derive from it. */
import type * as z from 'zod';
import type { Plan } from '../gate/plan.ts';
import type { ReadResult, ResultRecord } from '../results/envelope.ts';
import type { AppName, Policy } from '../settings/policy.ts';
import type { Settings } from '../settings/settings.ts';
import type { Instant } from '../time/moment.ts';
import type { Arguments } from './arguments.ts';

export interface Context {
  settings: Settings;
  policy: Policy;
  /** The time of the call. Like `newToken`, it is the same when a confirmed call is planned a second time. */
  now: Instant;
  /** Eight fresh hex digits. */
  newToken(): string;
  /** Adds to the result's `warnings`. */
  warn(text: string): void;
  signal?: AbortSignal;
  /** A person typed this call at the command line. */
  fromCommandLine: boolean;
}

/** Something that the policy forbids: a whole action, one argument, or some values of one. */
export interface Restriction {
  argument?: string;
  values?: string[];
  /** Completes "… is not allowed: ". */
  reason: string;
}

interface ActionBase {
  /** One line for help and the reference page. */
  description: string;
  /** The fixed summary of a result, as in "Read reminders." */
  done: string;
  input: z.ZodObject;
  /** Advice for arguments that this action does not take, where the call would be no use without them. */
  pointers?: Record<string, string>;
  /** What the policy forbids, beyond what the action's effect already implies. */
  restrict?(policy: Policy): Restriction[];
  /** The arguments whose `false` or `0` removes something, which a call with every field filled in cannot mean. */
  resets?: Record<string, Reset>;
}

export type Reader<Input> = (input: Input, context: Context) => Promise<ReadResult>;
/** Plans a write, and changes nothing itself. It gets one input, or several from `ids` or `items`. */
export type Planner<Input> = (inputs: Input[], context: Context) => Promise<Plan>;

export interface ReadAction extends ActionBase {
  effect: 'read';
  /** The result is not for display, so the action takes no `timezone`. */
  isZoneFixed?: boolean;
  /** The action's name in the read tool, if not its own. */
  listedAs?: string;
  /** The filters that only `true` turns on, since callers send `false` for "any". Each has its advice for "only the others". */
  trueOnly?: Record<string, string>;
  /** Set in a read tool, whose actions come from tools with different kinds of id. */
  itemIds?: ItemIds;
  load(): Promise<Reader<never>>;
}

export interface Reset {
  /** The field of the record that the argument would change, or in a read would filter by. */
  field: string;
  /** Completes "To mean it, give ", if there is a way other than a call without blanks. */
  instead?: string;
}

export interface InGroup {
  /** This input has the action's `groupArgument` from the top level of a bulk call. */
  isInGroup?: boolean;
}

export interface WriteAction extends ActionBase {
  effect: 'write' | 'delete';
  /**
   * With this the action takes `items`, and `ids` too if `idArgument` names what each stands for. `groupArgument` means
   * one thing for all the items together, and another inside an item, so its inputs are marked `InGroup`.
   */
  bulk?: { idArgument?: string; groupArgument?: string };
  load(): Promise<Planner<never>>;
}

export type Action = ReadAction | WriteAction;

/** The arguments of a tool that hold the id of a reminder or an event, which may be a short one. */
export interface ItemIds {
  arguments: string[];
  /** The store ids of all that the caller may see, in batches with the likeliest first. */
  list(context: Context): Promise<AsyncIterable<string[]>>;
}

export interface ReplyView {
  detail: boolean;
  /** Absent for an item that the write made. */
  changed?: string[];
}

export type ReplyFormatter = (record: ResultRecord, view: ReplyView) => ResultRecord;

/** What a read tool says of itself. Its actions come from the tools that name it. */
export type ReadToolHeading = Pick<Tool, 'name' | 'title' | 'description'>;

export interface Tool {
  name: string;
  /** The tool's name on the command line. */
  noun: string;
  title: string;
  description: string;
  /** Absent on tools that span apps, which check each app's policy as they reach it. */
  app?: AppName;
  /** `provenance.source`, if not Reminders and Calendar's. */
  source?: string;
  actions: Record<string, Action>;
  /** The tool under which MCP lists this one's reads. `description` then speaks of the writes alone. */
  readTool?: ReadToolHeading;
  /** Set on a read tool: the tools whose reads it gathers. The gate lets it run nothing but reads. */
  readsFor?: Tool[];
  itemIds?: ItemIds;
  /** Whether the tool advertises `timezone`, which every read accepts. */
  showsTimes?: boolean;
  /** How the reply to a write, or to its preview, shows a record. Without this it is shown whole. */
  loadReplyFormatter?(): Promise<ReplyFormatter>;
  /** Throws for a write that asks what no store can do, before it fails as a mere slip. It says what can be done. */
  refuseImpossible?(given: Arguments, unknown: Arguments): void;
  /** Arguments that are accepted for old callers, and left out of the schema and help. */
  unadvertised?: string[];
  /** The fields of a record that the command line's table shows, where present. */
  columns: string[];
  /** The `ui://` address of a page in which a host may show its results. */
  view?: string;
  /** Whether a write can reach other people or systems. */
  openWorld?: boolean;
}

/**
 * `readAction` and `writeAction` tie a handler's parameter type to its action's input schema. Handlers load on first
 * use.
 */
export function readAction<Input extends z.ZodObject>(
  action: Omit<ReadAction, 'effect' | 'input' | 'load'> & { input: Input; load(): Promise<Reader<z.output<Input>>> },
): ReadAction {
  return { ...action, effect: 'read' };
}

export function writeAction<Input extends z.ZodObject>(
  action: Omit<WriteAction, 'input' | 'load'> & { input: Input; load(): Promise<Planner<z.output<Input>>> },
): WriteAction {
  return action;
}
