/** Postal addresses: how one is shown, and what a call's `addresses` make of those on a card. */
import { invalidInput, quote } from '../../core/errors.ts';
import { fold } from '../../core/names.ts';
import { ADDRESS_PARTS, type PostalAddress, storedLabel } from './model.ts';
import { withPlainLabel } from './values.ts';

const EMPTY: PostalAddress = { street: '', city: '', state: '', zip: '', country: '' };

/** The address on one line, as a read shows it. */
export function addressText(address: Partial<PostalAddress>): string {
  return ADDRESS_PARTS.flatMap((part) => address[part] || []).join(', ');
}

export function isAddress(address: PostalAddress, text: string): boolean {
  return fold(addressText(address)) === fold(text);
}

function labelsOf(addresses: PostalAddress[]): string {
  return addresses.map(({ label }) => quote(withPlainLabel({ value: '', label }).label ?? 'no label')).join(', ');
}

/** An entry changes the given parts of the address with its label, or is added if the card has none with that label. */
export function editedAddresses(held: PostalAddress[], given: Partial<PostalAddress>[] = []): PostalAddress[] {
  let addresses = held;
  for (const entry of given) {
    if (!addressText(entry)) throw invalidInput('addresses', `each address needs one of ${ADDRESS_PARTS.join(', ')}.`);
    if (!entry.label && addresses.some((each) => isAddress(each, addressText(entry)))) continue;
    if (!entry.label && addresses.length > 0) {
      throw invalidInput(
        'addresses',
        `needs a label, as the card already has an address (${labelsOf(addresses)}). Give that label to change it, or another label to add one.`,
      );
    }
    const label = storedLabel(entry.label ?? 'home');
    const [known, ...others] = addresses.filter((each) => each.label?.toLowerCase() === label?.toLowerCase());
    if (others.length > 0) {
      throw invalidInput(
        'addresses',
        `the card has more than one address labelled ${quote(entry.label ?? '')}. Put the text of the old one in remove, and give the new one whole under another label.`,
      );
    }
    const edited = { ...(known ?? EMPTY), ...entry, label: known?.label ?? label };
    addresses = known ? addresses.map((each) => (each === known ? edited : each)) : [...addresses, edited];
  }
  return addresses;
}
