/** The two layers around a note's body and a table: gzip, then protobuf. Both are read within fixed bounds. */
import { gunzipSync } from 'node:zlib';
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';

/** Far beyond any note that a person writes: pictures and files are not in the body. */
export const MAX_BYTES = 16 * 1024 * 1024;
export const MAX_PIECES = 250_000;

export class UnreadableNote extends Error {}

export function tooLarge(): UnreadableNote {
  return new UnreadableNote('it is too large');
}

export function damaged(): UnreadableNote {
  return new UnreadableNote('its data is damaged');
}

/** Reports any error from zlib or the protobuf reader as a damaged note. */
function reading<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof UnreadableNote ? error : damaged();
  }
}

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The inflated size that gzip's last four bytes state. Using it as the limit stops a body that understates it. */
function sizeOf(data: Uint8Array): number {
  return data.length < 4 ? 0 : asBuffer(data).readUInt32LE(data.length - 4);
}

export function inflate(data: Uint8Array): Buffer {
  const size = sizeOf(data);
  if (size > MAX_BYTES) throw new UnreadableNote('it is damaged, or too large');
  return reading(() => gunzipSync(data, { chunkSize: size + 64, maxOutputLength: size + 1 }));
}

type Value = number | Uint8Array;

/** Reads a message's numbered fields, without a schema. */
function fieldsOf(bytes: Uint8Array): Map<number, Value[]> {
  const fields = new Map<number, Value[]>();
  const reader = new BinaryReader(bytes);
  for (let count = 0; reader.pos < reader.len; count++) {
    if (count > MAX_PIECES) throw tooLarge();
    const [field, type] = reader.tag();
    const values = fields.get(field) ?? [];
    fields.set(field, values);
    if (type === WireType.Varint) values.push(reader.int32());
    else if (type === WireType.LengthDelimited) values.push(reader.bytes());
    else reader.skip(type, field);
  }
  return fields;
}

/** Reads only the bytes at the end of a path of fields, which is all that a search needs. */
export function bytesAt(bytes: Uint8Array, path: number[]): Uint8Array {
  return reading(() => {
    const reader = new BinaryReader(bytes);
    let end = reader.len;
    for (const wanted of path) {
      for (let [field, type] = reader.tag(); field !== wanted || type !== WireType.LengthDelimited; ) {
        reader.skip(type, field);
        [field, type] = reader.tag();
      }
      const length = reader.uint32();
      if (reader.pos + length > end) throw damaged();
      end = reader.pos + length;
    }
    return bytes.subarray(reader.pos, end);
  });
}

/** A missing field reads as an empty message, so that a path can be followed without a check at each step. */
export class ProtobufMessage {
  readonly #fields: Map<number, Value[]>;

  constructor(bytes: Uint8Array = new Uint8Array()) {
    this.#fields = reading(() => fieldsOf(bytes));
  }

  /** Every value of a repeated field. */
  list(field: number): Uint8Array[] {
    return this.#fields.get(field)?.filter((value) => typeof value === 'object') ?? [];
  }

  message(field: number): ProtobufMessage {
    return new ProtobufMessage(this.list(field)[0]);
  }

  text(field: number): string | undefined {
    const [bytes] = this.list(field);
    return bytes && asBuffer(bytes).toString();
  }

  number(field: number): number | undefined {
    return this.#fields.get(field)?.find((value) => typeof value === 'number');
  }
}
