/** A table is a graph of objects that refer to each other by their position in one list. */
import { damaged, inflate, MAX_PIECES, ProtobufMessage, tooLarge } from './protobuf.ts';

/** Rows of cells in reading order. A cell is a small note, and an empty one may be absent. */
export type NoteTable = (ProtobufMessage | undefined)[][];

const ENTRY_MAP = 13;
const DICTIONARY = 6;
const ORDERED_SET = 16;
const CELL = 10;

function keyOf(bytes: Uint8Array | undefined): string {
  return Buffer.from(bytes?.subarray(0, 16) ?? []).toString('hex');
}

class Graph {
  readonly #objects: Uint8Array[];
  readonly #keys: string[];
  readonly #types: string[];
  readonly #uuids: string[];
  /** Objects can be referred to many times over, so the work is counted. */
  #bytesLeft: number;

  constructor(inflated: Uint8Array) {
    const data = new ProtobufMessage(inflated).message(2).message(3);
    const names = (field: number): string[] => data.list(field).map((name) => Buffer.from(name).toString());
    this.#objects = data.list(3);
    this.#keys = names(4);
    this.#types = names(5);
    this.#uuids = data.list(6).map(keyOf);
    this.#bytesLeft = 8 * inflated.length;
  }

  #follow(reference: ProtobufMessage): ProtobufMessage {
    const bytes = this.#objects[reference.number(6) ?? 0];
    this.#bytesLeft -= bytes?.length ?? 0;
    if (!bytes || this.#bytesLeft < 0) throw damaged();
    return new ProtobufMessage(bytes);
  }

  /** The table's own parts, by name. */
  parts(): (name: string) => ProtobufMessage {
    const isTable = (map: ProtobufMessage): boolean => this.#types[map.number(1) ?? -1] === 'com.apple.notes.ICTable';
    const table = this.#objects.find((bytes) => isTable(new ProtobufMessage(bytes).message(ENTRY_MAP)));
    const entries = new ProtobufMessage(table).message(ENTRY_MAP).list(3);
    return (name) => {
      const entry = entries.find((bytes) => this.#keys[new ProtobufMessage(bytes).number(1) ?? 0] === name);
      if (!entry) throw damaged();
      return this.#follow(new ProtobufMessage(entry).message(2));
    };
  }

  uuidOf(object: ProtobufMessage): string | undefined {
    return this.#uuids[object.message(ENTRY_MAP).message(3).message(2).number(2) ?? 0];
  }

  *entries(dictionary: ProtobufMessage): Generator<[string | undefined, ProtobufMessage]> {
    for (const bytes of dictionary.list(1)) {
      const entry = new ProtobufMessage(bytes);
      yield [this.uuidOf(this.#follow(entry.message(1))), this.#follow(entry.message(2))];
    }
  }

  /** A row or column goes by two UUIDs, and both lead to its position. */
  axis(object: ProtobufMessage): { length: number; positions: Map<string | undefined, number | undefined> } {
    const ordering = object.message(ORDERED_SET).message(1);
    const order = ordering.message(1).list(2);
    const positions = new Map<string | undefined, number | undefined>(
      order.map((bytes, index) => [keyOf(new ProtobufMessage(bytes).list(2)[0]), index]),
    );
    for (const [uuid, alias] of this.entries(ordering.message(2))) {
      if (positions.has(uuid)) positions.set(this.uuidOf(alias), positions.get(uuid));
    }
    return { length: order.length, positions };
  }
}

/** Throws `UnreadableNote`. */
export function decodeTable(data: Uint8Array): NoteTable {
  const graph = new Graph(inflate(data));
  const part = graph.parts();
  const [rows, columns] = [graph.axis(part('crRows')), graph.axis(part('crColumns'))];
  if (rows.length * columns.length > MAX_PIECES) throw tooLarge();
  const table: NoteTable = Array.from({ length: rows.length }, () => Array.from({ length: columns.length }));
  for (const [columnId, cells] of graph.entries(part('cellColumns').message(DICTIONARY))) {
    const column = columns.positions.get(columnId);
    for (const [rowId, cell] of graph.entries(cells.message(DICTIONARY))) {
      const row = table[rows.positions.get(rowId) ?? -1];
      if (row && column !== undefined) row[column] = cell.message(CELL);
    }
  }
  return table;
}
