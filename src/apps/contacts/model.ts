/** The parts of a card that can be written, under the names that records and scripting both use. */
export const TEXT_FIELDS = [
  'firstName',
  'middleName',
  'lastName',
  'nickname',
  'organization',
  'department',
  'jobTitle',
] as const;
export const LIST_FIELDS = ['emails', 'phones', 'urls'] as const;
export const ADDRESS_PARTS = ['street', 'city', 'state', 'zip', 'country'] as const;

/** The start of a date that has no year. Contacts uses 1604, which is a leap year. */
export const NO_YEAR = '1604-';

const BUILT_IN_LABELS = [
  'Home',
  'Work',
  'Mobile',
  'Main',
  'Other',
  'School',
  'HomeFAX',
  'WorkFAX',
  'Pager',
  'HomePage',
];

export type TextField = (typeof TEXT_FIELDS)[number];
export type ListField = (typeof LIST_FIELDS)[number];

export interface Labelled {
  value: string;
  /** The label as Contacts stores it, such as `_$!<Home>!$_`. */
  label?: string;
}

export type AddressPart = (typeof ADDRESS_PARTS)[number];
export type PostalAddress = Record<AddressPart, string> & Pick<Labelled, 'label'>;

/** A card's writable fields, which the journal stores. Text that is not set is empty. */
export type ContactFields = Record<TextField, string> &
  Record<ListField, Labelled[]> & {
    /** `1990-03-10`, or `--03-10` with no year. */
    birthday: string;
    groupIds: string[];
    /** Absent from entries that 0.1.0 journalled. */
    addresses?: PostalAddress[];
  };

/**
 * The one spelling in which labels are written and compared: `_$!<HomeFAX>!$_` for `home fax`. It is not known whether
 * scripting gives the plain or the stored form, so what it gives passes through here too.
 */
export function storedLabel(label: string | null | undefined): string | undefined {
  const builtIn = BUILT_IN_LABELS.find((each) => each.toLowerCase() === label?.toLowerCase().replaceAll(' ', ''));
  return builtIn ? `_$!<${builtIn}>!$_` : label || undefined;
}
