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
