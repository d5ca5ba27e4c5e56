/** A week that is hard to draw: thirty meetings, overlaps, short and late events, long and right-to-left titles. */
import { addEvents, addFile, addReminders, event } from './world.ts';

export const LONG_TITLE = `${'Review of the supplier contracts for the northern warehouses, '.repeat(4)}and the very end`;
export const LONG_PLACE = `https://example.com/rooms/${'section/'.repeat(30)}last`;
export const JOIN_URL = 'https://example.zoom.us/j/123456789';
export const HEBREW = 'פגישה עם Dana על התקציב!';

export async function fillCrowdedWeek(server) {
  const colors = { Work: '#3B82F6', Home: '#F59E0B' };
  for (const [name, color] of Object.entries(colors))
    await server.call('calendar_calendars', { action: 'create', name, color });
  const home = { targetCalendar: 'Home' };
  const events = [
    event('Engineering stand-up', '08 09:30-09:45', { recurrence: { frequency: 'daily', occurrenceCount: 5 } }),
    event('Quarterly planning with finance', '08 10:00-11:30', { location: 'Room 4' }),
    event('Priya / Sam one-to-one', '08 13:00-13:30'),
    event('Infrastructure cost review', '08 14:00-15:00'),
    event(HEBREW, '08 16:00-17:00', { location: 'חדר 4 (קומה 2)' }),
    event('Customer call: Northwind', '09 11:00-12:00'),
    event('Security training', '09 14:00-15:00'),
    event('Hiring debrief', '09 14:00-15:30'),
    event('Vendor demo', '09 14:15-15:00'),
    event('Architecture forum', '09 14:30-16:00'),
    event('School pick-up', '09 14:45-15:15', home),
    event('Design review', '10 11:00-12:00', { location: JOIN_URL }),
    event('Check-in A', '10 13:00-13:15'),
    event('Check-in B', '10 13:15-13:30'),
    event('Check-in C', '10 13:30-13:45'),
    event('Budget check-in', '10 15:00-16:00'),
    event('Dentist', '10 15:30-16:30', home),
    event('Call the garage', '10 17:45-18:00', home),
    event(LONG_TITLE, '11 10:00-11:00', { location: LONG_PLACE }),
    event('Optional yoga', '11 11:00-11:30', { availability: 'free', ...home }),
    event('Roadmap presentation', '11 15:00-16:30'),
    event('Take the pills', '11 23:50-23:55', home),
    { title: 'Tickets go on sale', startDate: '2027-03-11T23:59', endDate: '2027-03-11T23:59', ...home },
    event('Release go / no-go', '12 10:00-10:30'),
    event('Demo and retrospective', '12 15:00-16:30'),
    { title: 'Flight to Lisbon', startDate: '2027-03-12T21:30', endDate: '2027-03-13T05:10', ...home },
  ];
  await addEvents(server, events, { targetCalendar: 'Work' });
  addFile(server.env, 'other', 'off', [
    'SUMMARY:Town hall',
    'DTSTART:20270312T170000Z',
    'DTEND:20270312T180000Z',
    'STATUS:CANCELLED',
  ]);
  const today = [
    'Order toner',
    'Pay the invoice',
    'Book flights',
    'Call the bank',
    'Sign the lease',
    'Buy stamps',
    'Feed the cat',
  ];
  await addReminders(server, [
    { title: 'Renew passport', dueDate: '2027-03-01', priority: 1 },
    { title: 'File expenses', dueDate: '2027-03-08' },
    { title: 'להתקשר לאמא!', dueDate: '2027-03-09T09:00' },
    ...today.map((title) => ({ title, dueDate: '2027-03-10' })),
    { title: 'Send the minutes', dueDate: '2027-03-10T16:45' },
    { title: 'Water plants', dueDate: '2027-03-11', recurrence: { frequency: 'daily', interval: 2 } },
  ]);
}
