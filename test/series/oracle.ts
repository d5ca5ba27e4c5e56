/**
 * A series as a plain list, changed as a person would expect. It shares no code with the product, and knows nothing of
 * rules, ids or stores: a row is a day, and what is planned for it.
 */
const NAMES = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const plus = (day, count) => new Date(Date.parse(day) + count * 86_400_000).toISOString().slice(0, 10);
const weekday = (day) => new Date(day).getUTCDay();
const weekOf = (day) => Math.floor((Date.parse(day) / 86_400_000 + 3) / 7);
const two = (number) => String(number).padStart(2, '0');

export const startOf = (row) => row.own.start ?? `${row.day}T${two(row.hour)}:00`;
const isEdited = (row) => Object.keys(row.own).length > 0;
const isMember = (row) => !row.isApart;
const isLive = (row) => !row.isDeleted;

export function linesOf(rows) {
  const line = (row) =>
    [startOf(row), row.minutes, row.title, row.own.location ?? row.location, row.own.note].join('|');
  return rows.filter(isLive).map(line).sort();
}

/** Successive runs take each shape in turn. Every start is shortly before a clock change in Europe and America. */
export function randomSeries(pick, run) {
  const shapes = [
    ...[[2], [1, 3], [1, 3, 5], [1, 4]].map((days) => ({
      rule: { frequency: 'weekly', daysOfWeek: days.map((day) => NAMES[day]) },
      fits: (day) => days.includes(weekday(day)),
      days,
    })),
    { rule: { frequency: 'weekly' }, fits: (day) => weekday(day) === 3, days: [3] },
    { rule: { frequency: 'daily' }, fits: () => true },
    { rule: { frequency: 'monthly' }, fits: (day) => day.endsWith('-12'), isByDate: true },
    {
      rule: { frequency: 'monthly', daysOfWeek: ['2nd Tuesday'] },
      fits: (day) => weekday(day) === 2 && Math.ceil(day.slice(8) / 7) === 2,
    },
  ];
  const shape = shapes[(run * 3) % shapes.length];
  const count = pick([7, 9, 12]);
  const rows = [];
  for (let day = pick(['2027-02-22', '2027-03-09', '2027-10-20']); rows.length < count; day = plus(day, 1)) {
    const planned = { day, hour: 9, minutes: 60, title: 'Run', location: 'Park', own: {} };
    if (shape.fits(day)) rows.push({ ...planned, key: day, piece: 0, days: shape.days, isByDate: shape.isByDate });
  }
  const end = pick([{ occurrenceCount: count }, { endDate: rows.at(-1).day }]);
  return {
    rows,
    input: { title: 'Run', location: 'Park', startDate: startOf(rows[0]), recurrence: { ...shape.rule, ...end } },
  };
}

/** Rows that have lost their place go, unless they were edited and `staysApart` says that they are still wanted. */
function without(rows, isOut, staysApart) {
  return rows.flatMap((row) => {
    if (!isMember(row) || !isOut(row)) return [row];
    return isLive(row) && isEdited(row) && staysApart(row) ? [{ ...row, isApart: true }] : [];
  });
}

/** One weekday of the reached rows becomes another, in the same week. */
function otherWeekday({ named, reached, change, pick }) {
  const [from, to] = [weekday(named.day), weekday(named.day) + pick([-1, 1, 1, 2])];
  if (!named.days || to < 1 || to > 6 || reached.some(({ days }) => days.length > 1 && days.includes(to)))
    return undefined;
  const rows = change(({ day, days }) => {
    const old = days.length === 1 ? days[0] : from;
    return {
      day: weekday(day) === old ? plus(day, to - old) : day,
      days: days.map((each) => (each === old ? to : each)),
    };
  });
  return { rows, from, to };
}

/** Each gives the call's arguments and the list after it, or nothing if it does not apply. */
const ONE = {
  note: ({ one }) => [{ note: 'Bring shoes' }, one(({ own }) => ({ own: { ...own, note: 'Bring shoes' } }))],
  room: ({ one }) => [{ location: 'Track' }, one(({ own }) => ({ own: { ...own, location: 'Track' } }))],
  move({ one, named, pick }) {
    const start = `${plus(named.day, pick([-3, 0, 1, 8]))}T21:15`;
    return [{ startDate: start }, one(({ own }) => ({ own: { ...own, start } }))];
  },
  cancel: ({ one }) => [{ action: 'delete' }, one(() => ({ isDeleted: true }))],
};

const MANY = {
  place: ({ change, step }) => [{ location: `Hall ${step}` }, change(() => ({ location: `Hall ${step}` }))],
  rename: ({ change, step, isAll }) => isAll && [{ title: `Run ${step}` }, change(() => ({ title: `Run ${step}` }))],
  length: ({ change, step }) => [{ durationMinutes: 30 + step }, change(() => ({ minutes: 30 + step }))],
  time: ({ change, named, step }) => [
    { startDate: `${named.day}T${two(11 + step)}:00` },
    change(() => ({ hour: 11 + step })),
  ],
  hourEarlier: ({ change }) => [{ shift: '-1h' }, change(({ hour }) => ({ hour: hour - 1 }))],
  dayLater({ change, reached, named }) {
    const isPlain = named.isByDate || (named.days && reached.every(({ days }) => !days.includes(6)));
    return (
      isPlain && [
        { shift: '1d' },
        change(({ day, days }) => ({ day: plus(day, 1), days: days?.map((each) => each + 1) })),
      ]
    );
  },
  otherDate({ change, named, pick }) {
    const date = pick(['03', '20']);
    const moved = ({ day }) => ({ day: day.slice(0, 8) + date });
    return named.isByDate && !named.day.endsWith(date) && [{ startDate: moved(named).day }, change(moved)];
  },
  weekdayByDate(situation) {
    const moved = otherWeekday(situation);
    return moved && [{ startDate: plus(situation.named.day, moved.to - moved.from) }, moved.rows];
  },
  weekdayByRule(situation) {
    const { named, reached } = situation;
    const moved = otherWeekday(situation);
    if (
      !moved ||
      moved.to < moved.from ||
      reached.some((row) => String(row.days) !== String(named.days) || row.isFortnightly)
    )
      return undefined;
    const daysOfWeek = named.days.map((day) => NAMES[day === moved.from ? moved.to : day]);
    const isFirstOnIt = weekday(reached.find(isLive).day) === moved.from;
    const endDate = moved.rows.findLast(isMember).day;
    return (
      (isFirstOnIt || named.days.length > 1) && [
        { recurrence: { frequency: 'weekly', daysOfWeek, endDate } },
        moved.rows,
      ]
    );
  },
  fortnightly({ change, rows, named, reached }) {
    if (!named.days || rows.some((row) => row.isFortnightly)) return undefined;
    const first = weekOf(reached.find(isLive).day);
    const isOff = (row) => row.isFortnightly && (weekOf(row.day) - first) % 2 !== 0;
    return [
      { recurrence: { interval: 2, endDate: reached.at(-1).day } },
      without(
        change(() => ({ isFortnightly: true })),
        isOff,
        () => true,
      ),
    ];
  },
  end({ rows, named, reached }) {
    const endDate = reached.filter(({ day }) => day >= named.day).at(2)?.day;
    if (!endDate || endDate === reached.at(-1).day) return undefined;
    const isShownAfter = (row) => startOf(row).slice(0, 10) > endDate;
    const kept = without(
      rows,
      ({ day }) => day > endDate,
      (row) => !isShownAfter(row),
    );
    const after = kept.map((row) => (isMember(row) && isShownAfter(row) ? { ...row, isDeleted: true } : row));
    return [{ recurrence: { endDate }, span: 'all-events' }, after];
  },
  deleteFrom({ rows, named }) {
    const isShownLater = (row) => startOf(row) >= startOf(named);
    const kept = without(
      rows,
      ({ day }) => day >= named.day,
      (row) => !isShownLater(row),
    );
    const after = kept.map((row) => (isMember(row) && isShownLater(row) ? { ...row, isDeleted: true } : row));
    return [{ action: 'delete', span: 'future-events' }, after];
  },
  away({ rows, named, pick }) {
    const [startDate, endDate] = [plus(named.day, -1), plus(named.day, pick([1, 8]))];
    const isAway = (row) => isMember(row) && startOf(row) >= startDate && startOf(row).slice(0, 10) <= endDate;
    const after = rows.map((row) => (isAway(row) ? { ...row, isDeleted: true } : row));
    return [{ action: 'delete', startDate, endDate, span: undefined, occurrenceDate: undefined }, after];
  },
};

export const KINDS = [...Object.keys(ONE), ...Object.keys(MANY)];

/** The days must stay in order. Each piece keeps a plain occurrence, since without one EventKit shows neither its times nor its place among the pieces. */
function isUsable(rows) {
  const members = rows.filter(isMember);
  const isInOrder = members.every(({ day }, index) => index === 0 || day > members[index - 1].day);
  const plain = new Set(members.filter((row) => isLive(row) && !isEdited(row)).map(({ piece }) => piece));
  return isInOrder && members.length > 0 && members.every(({ piece }) => plain.has(piece));
}

/** A random request that applies to the list: its kind, the row that it names, its arguments, and the list after it. */
export function randomRequest(pick, rows, step, tried) {
  const untried = KINDS.filter((kind) => !tried.has(kind));
  for (let tries = 0; tries < 50; tries++) {
    const later = tries < 10 && untried.length > 0 ? untried : [...KINDS, ...Object.keys(MANY)];
    const kind = pick(step < 2 ? Object.keys(ONE) : later);
    const members = rows.filter(isMember);
    const named = pick(members.filter((row) => isLive(row) && (kind in ONE || !isEdited(row))));
    const isAll = pick([true, false, false]);
    const reached = members.filter(({ day }) => isAll || day >= named.day);
    const isSplit = !isAll && members.some((row) => row.piece === named.piece && isLive(row) && row.day < named.day);
    const pieceOf = ({ piece }) => (isSplit && piece === named.piece ? step + 1 : piece);
    const one = (edit) => rows.map((row) => (row === named ? { ...row, ...edit(row) } : row));
    const change = (edit) =>
      rows.map((row) => (reached.includes(row) ? { ...row, ...edit(row), piece: pieceOf(row) } : row));
    const [input, after] = (ONE[kind] ?? MANY[kind])({ pick, rows, named, reached, isAll, step, one, change }) || [];
    if (!input || !isUsable(after) || String(linesOf(after)) === String(linesOf(rows))) continue;
    const span = kind in ONE ? undefined : isAll ? 'all-events' : 'future-events';
    return {
      kind,
      after,
      named,
      input: { action: 'update', occurrenceDate: `${named.day}T${two(named.hour)}:00`, span, ...input },
    };
  }
  return undefined;
}

/** How many occurrences a request moves, takes away and sets apart. */
export function differenceOf(before, after) {
  const pairs = before
    .filter((row) => isLive(row) && isMember(row))
    .map((row) => [row, after.find(({ key }) => key === row.key)]);
  const staying = pairs.filter(([, now]) => now && isLive(now));
  return {
    moves: staying.filter(
      ([was, now]) => isMember(now) && (startOf(was) !== startOf(now) || was.minutes !== now.minutes),
    ).length,
    appears: 0,
    goes: pairs.length - staying.length,
    setApart: staying.filter(([, now]) => now.isApart).length,
  };
}
