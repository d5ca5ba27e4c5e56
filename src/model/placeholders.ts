const PLACEHOLDERS = new Map([
  ['DEFAULT_CALENDAR_NAME', 'Calendar'],
  ['DEFAULT_TASK_CALENDAR_NAME', 'Reminders'],
]);

/** Apple's apps store their first calendar and list under placeholder names, on servers too, and show these instead. */
export function shownTitle(stored: string): string {
  return PLACEHOLDERS.get(stored) ?? stored;
}
