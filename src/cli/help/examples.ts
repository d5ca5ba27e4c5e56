import { PRODUCT } from '../../core/product.ts';

/** Shown in help. A test runs each one, with real ids in place of ID, SUBTASK and CHANGE. */
export const EXAMPLES = [
  'add "Call mom tomorrow 5pm" --priority high',
  'add "Lunch with Anna friday 12-1pm" --event',
  'today',
  'snooze "call mom" 2d',
  'done "call mom"',
  'search dentist',
  'undo',
  'add "Pay rent" --due "end of month" --list Reminders',
  'add "Water plants every 3 days starting tomorrow #home p2"',
  'add "Lunch friday 1pm at Cafe Nord for 45 min" --event',
  'list today',
  'list overdue',
  'edit "pay rent" --due friday --priority low',
  'snooze "pay rent" "monday 9am"',
  'snooze "pay rent" "next week"',
  'rm "pay rent"',
  'week next',
  'week --html week.html',
  'agenda friday',
  'agenda next week',
  'reminders create "Call the dentist" --due "tomorrow 9am"',
  'reminders create "Water the plants" --due saturday --recurrence weekly --tags home',
  'reminders read --due overdue',
  'reminders read --search dentist --show-completed',
  'reminders update ID --completed',
  'reminders update ID --due "in 2 hours" --dry-run',
  'reminders copy ID --title "Pack for Tokyo" --due friday',
  'reminders delete ID',
  'lists create Groceries --color "#34C759"',
  'lists update Groceries --new-name Shopping',
  'subtasks create ID "Find the receipt"',
  'subtasks toggle ID SUBTASK',
  'events create Lunch --start-date "friday 12:30" --end-date "friday 13:30" --alarms 10',
  'events read --start-date today --end-date friday',
  'events update ID --start-date "monday 2pm"',
  'events copy ID --shift 1w',
  'events delete ID --span all-events',
  'calendars create Work',
  'planner free_slots --duration-minutes 60 --buffer-minutes 10',
  'planner conflicts --end-date "in 30 days"',
  'planner search dentist',
  'planner brief ID',
  'history read --limit 5',
  'history undo CHANGE',
  'notes search recipe',
  'notes create "Packing list" --text "Passport and charger"',
  'mail search invoice --unread',
  'mail reply ID --body "Thanks, that works."',
  'contacts search "555 0100"',
  'contacts update ID --emails billing@example.com',
  'shortcuts run "Log water" --input 250',
];

export function helpOn(examples: string[]): string {
  return examples.length > 0
    ? `\nExamples:\n${examples.map((example) => `  ${PRODUCT.name} ${example}`).join('\n')}`
    : '';
}

export function examplesHelp(command: string): string {
  return helpOn(EXAMPLES.filter((example) => `${example} `.startsWith(`${command} `)));
}
