/** Whether a card's phone number is the one that is searched for. The library knows each country's prefixes. */
import { parsePhoneNumberFromString as parsePhone } from 'libphonenumber-js/min';
import type { Test } from '../../core/search/match.ts';
import type { Person } from './person.ts';
import { digitsOf, SHORTEST_LOCAL_NUMBER } from './values.ts';

function isInternational(phone: string): boolean {
  return /^[^\p{Nd}+]*(\+|00)/u.test(phone.normalize('NFKC'));
}

/** Whether a number that was written with no country is this international one, as dialled within its country. */
function isDialledAs(international: string, national: string): boolean {
  const whole = parsePhone(`+${digitsOf(international)}`);
  if (!whole) return false;
  const dialled = parsePhone(national, { defaultCallingCode: whole.countryCallingCode });
  // A local number lacks its area code too, and a foreign one may have been written without its plus.
  const digits = digitsOf(national);
  return dialled?.number === whole.number || whole.nationalNumber.endsWith(digits) || whole.number === `+${digits}`;
}

function isSameNumber(stored: string, wanted: string): boolean {
  const [isStoredWhole, isWantedWhole] = [isInternational(stored), isInternational(wanted)];
  if (isStoredWhole && isWantedWhole)
    return parsePhone(`+${digitsOf(stored)}`)?.number === (parsePhone(`+${digitsOf(wanted)}`)?.number ?? '');
  if (isStoredWhole || isWantedWhole) return isStoredWhole ? isDialledAs(stored, wanted) : isDialledAs(wanted, stored);
  return digitsOf(wanted).endsWith(digitsOf(stored));
}

/** Matches the same number however it is written, and any number that has these digits in it. */
export function phoneTest(wanted: string): Test<Person> {
  const digits = digitsOf(wanted);
  // Only numbers that end alike are worth parsing.
  const ending = digits.length >= SHORTEST_LOCAL_NUMBER ? digits.slice(-SHORTEST_LOCAL_NUMBER) : undefined;
  const hasCountry = isInternational(wanted);
  return (person) =>
    person.digits.some((stored, index) => {
      const phone = person.phones[index] ?? '';
      if (hasCountry ? stored.startsWith(digits) && isInternational(phone) : stored.includes(digits)) return true;
      return ending !== undefined && stored.endsWith(ending) && isSameNumber(phone, wanted);
    });
}
