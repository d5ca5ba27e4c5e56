/** Arguments that reminders and events have in common. */
import * as z from 'zod';
import { date, LIMITS, list, text } from '../../core/tools/arguments.ts';

const ONE_YEAR_MINUTES = 366 * 24 * 60;

export const note = text(LIMITS.note)
  .refine((value) => value.trim() !== '', 'holds only spaces. To empty it, name note in clear')
  .refine(
    (value) => !/^---(END )?SUBTASKS---$/m.test(value),
    'holds a checklist marker line. Leave the checklist out: it is kept, and reminders_subtasks edits it',
  );
export const url = text(2_000);
export const location = text(LIMITS.title);
/** Read by `parseShift`. */
export const shift = z.string().max(40).optional().describe('Move by 1h, -30m, 2d, 1w, 1mo');
/** Read by `changedSinceFilter`, and restricted by `changeDatesHidden`. */
export const changedSince = date.optional();

const coordinates = {
  title: text(LIMITS.title),
  latitude: z.number().min(-90).max(90),
  longitude: z.number().min(-180).max(180),
  radius: z.number().min(0).max(1e7).optional().describe('Metres'),
};
export const place = z.strictObject(coordinates).partial({ latitude: true, longitude: true });
export const locationTrigger = z.strictObject({ ...coordinates, proximity: z.enum(['enter', 'leave']).optional() });

const minutesBefore = z.int().min(0, 'is minutes before, so it cannot be negative').max(ONE_YEAR_MINUTES);
const alarmObject = z.strictObject({
  relativeOffset: z
    .int()
    .min(-60 * ONE_YEAR_MINUTES)
    .max(60 * ONE_YEAR_MINUTES)
    .optional(),
  absoluteDate: date.optional(),
  locationTrigger: locationTrigger.optional(),
  alarmType: z.enum(['display', 'audio', 'procedure', 'email']).optional(),
});
export const alarms = list(
  z.union([minutesBefore, alarmObject], 'must be whole minutes before (0 or more), or an alarm as a read returns it'),
  50,
);

function numbers(limit: number, least = -limit): z.ZodOptional<z.ZodArray<z.ZodInt>> {
  return list(
    z
      .int()
      .min(least)
      .max(limit)
      .refine((value) => value !== 0, 'cannot be 0'),
    2 * limit,
  ).optional();
}

const FREQUENCIES = ['daily', 'weekly', 'monthly', 'yearly'] as const;

const RULE_EXAMPLE =
  'must be an object, such as {"frequency":"weekly"} or {"frequency":"weekly","interval":2,"daysOfWeek":["Monday"]}';

const commonRuleParts = {
  frequency: z
    .string()
    .toLowerCase()
    .pipe(z.enum(FREQUENCIES))
    .optional()
    .meta({ enum: [...FREQUENCIES] }),
  interval: z
    .int()
    .min(
      1,
      'must be 1 or more. To repeat, give interval 1. For no repeat, leave recurrence out, or give frequency "unset"',
    )
    .max(999)
    .optional()
    .meta({ zeroIsReal: true, implied: 1 }),
  endDate: date.optional(),
  occurrenceCount: z.int().min(1).max(9_999).optional(),
  daysOfWeek: list(z.union([z.string(), z.int()]), 70)
    .optional()
    .describe('"Monday"; monthly also "2nd Tuesday", "last Friday", "last business day"'),
  daysOfMonth: numbers(31).describe('-1 is the last'),
  monthsOfYear: numbers(12, 1),
};
/** The rarer parts are accepted, so that any rule that a read returns can be written back, but not advertised. */
export const rule = z
  .strictObject(
    { ...commonRuleParts, weeksOfYear: numbers(53), daysOfYear: numbers(366), setPositions: numbers(366) },
    {
      error: ({ code }) => (code === 'invalid_type' ? RULE_EXAMPLE : undefined),
    },
  )
  .meta({ unadvertised: ['weeksOfYear', 'daysOfYear', 'setPositions'] });

/** Spellings from earlier versions of mcp-server-apple-events. */
export const olderSpellings = {
  recurrenceRules: list(rule, 5).optional(),
  clearAlarms: z.boolean().optional(),
  clearRecurrence: z.boolean().optional(),
};

export type AlarmInput = z.output<typeof alarms>[number];
export type RuleInput = z.output<typeof rule>;
export type TriggerInput = z.output<typeof locationTrigger>;
