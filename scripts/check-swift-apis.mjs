// Fails if the given Swift files use something that compiles on Linux but not for macOS 14.
// Only Xcode 16 is tested and claimed, but syntax that a Mac's older tools would refuse is kept out too.
// Linux checks no availability, so this is a list of known cases and not a proof.
import { readFileSync } from 'node:fs';

/** @type {[RegExp, string][]} */
const BANNED = [
  [/\b(Mutex|Atomic|RangeSet|DiscontiguousSlice|U?Int128|InlineArray|(Mutable|Raw)?Span)\b/, 'needs macOS 15 or later'],
  [
    /\bCalendar\.RecurrenceRule\b|\.dayOfYear\b|\.dates\(byMatching|\.indices\((of|where):|Subranges\(/,
    'needs macOS 15',
  ],
  [/\bEventStoreChanged\b/, 'is newer than macOS 14'],
  [/\bthrows\s*\(|\bsending\s|\.count\s*(\(where:|\{\s*\$)|@retroactive\b|@isolated\b/, 'needs Swift 6'],
  [/\bnonisolated\s*\(/, 'needs Swift 5.10'],
  [/\b(public|package|internal|fileprivate|private)\s+import\b/, 'needs Swift 6'],
  [/\bimport\s+(?!(Foundation|EventKit|CoreLocation|CoreGraphics)\b)\w+/, 'is not a module that both systems have'],
  [/\bcanImport\(/, 'is true of the stand-ins too: branch on os(macOS)'],
  [/\b(Calendar|Locale)\.(current|autoupdatingCurrent)\b/, "follows the user's settings"],
  [/\b(struct|class|enum)\s+(Category|Method|Protocol|Point|Size)\b/, "clashes with a name in Apple's Foundation"],
];

for (const file of process.argv.slice(2)) {
  for (const [index, line] of readFileSync(file, 'utf8').split('\n').entries()) {
    const code = line.replace(/(^|\s)\/\/.*/, '');
    for (const [pattern, reason] of BANNED) {
      const [found] = pattern.exec(code) ?? [];
      if (!found) continue;
      console.error(`${file}:${index + 1}: ${found.trim()} ${reason}`);
      process.exitCode = 1;
    }
  }
}
