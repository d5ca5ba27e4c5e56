/** Why a phrase was refused. The message follows the quoted phrase. */
export class UnreadablePhrase extends Error {
  constructor(
    reason = 'is not a date. Use 2027-03-10, 2027-03-10T09:00, 2027-03-10T09:00:00-05:00, or a phrase such as "tomorrow 5pm".',
  ) {
    super(reason);
  }

  static ambiguous(readings: string[]): UnreadablePhrase {
    return new UnreadablePhrase(`is ambiguous: it could be ${readings.join(' or ')}. Give the one you mean.`);
  }

  static vague(): UnreadablePhrase {
    return new UnreadablePhrase('names no exact time. Add one, as in "tonight at 8" or "tomorrow 9am".');
  }

  static outOfRange(): UnreadablePhrase {
    return new UnreadablePhrase('is outside the years 1900 to 2200.');
  }

  static stretch(): UnreadablePhrase {
    return new UnreadablePhrase(
      'is a stretch of time, not one date. Name one day or time; a range is startDate and endDate.',
    );
  }
}
