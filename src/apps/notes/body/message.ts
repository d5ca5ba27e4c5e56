/** The two layers around a note's body and a table: gzip, then protobuf. Both are read within fixed bounds. */
import { gunzipSync } from 'node:zlib';
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';

/** Far beyond any note that a person writes: pictures and files are not in the body. */
export const MAX_BYTES = 16 * 1024 * 1024;
export const MAX_PIECES = 250_000;

export class Unreadable extends Error {}

export function tooLarge(): Unreadable {
  return new Unreadable('it is too large');
}

export function damaged(): Unreadable {
  return new Unreadable('its data is damaged');
}

export function inflate(data: Uint8Array): Buffer {
  const packed = Buffer.from(data.buffer, data.byteOffset, data.length);
  try {
    // The last four bytes give the size. Taking them as the limit stops a body that lies about it.
    const size = packed.readUInt32LE(packed.length - 4);
    if (size > MAX_BYTES) throw new Unreadable('it is damaged, or too large');
    return gunzipSync(packed, { chunkSize: size + 64, maxOutputLength: size + 1 });
  } catch (error) {
    throw error instanceof Unreadable ? error : damaged();
  }
}

type Value = number | Uint8Array;

/** Numbered fields, without a schema. With `upTo`, reading stops once that field has been seen. */
function fieldsOf(bytes: Uint8Array, upTo?: number): Map<number, Value[]> {
  const fields = new Map<number, Value[]>();
  const reader = new BinaryReader(bytes);
  try {
    for (let count = 0; reader.pos < reader.len && !(upTo && fields.has(upTo)); count++) {
      if (count > MAX_PIECES) throw tooLarge();
      const [field, type] = reader.tag();
      const values = fields.get(field) ?? [];
      fields.set(field, values);
      if (type === WireType.Varint) values.push(reader.int32());
      else if (type === WireType.LengthDelimited) values.push(reader.bytes());
      else reader.skip(type, field);
    }
  } catch (error) {
    throw error instanceof Unreadable ? error : damaged();
  }
  return fields;
}

function decodeText(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
}

/** Only the text at the end of a path of fields, which is all that a search needs. */
export function textAt(bytes: Uint8Array, path: number[]): string {
  const found = path.reduce((outer, field) => {
    const inner = fieldsOf(outer, field).get(field)?.[0];
    if (typeof inner !== 'object') throw damaged();
    return inner;
  }, bytes);
  return decodeText(found);
}

/** A missing field reads as an empty message, so that a path can be followed without a check at each step. */
export class Message {
  readonly #fields: Map<number, Value[]>;

  constructor(bytes: Uint8Array = new Uint8Array()) {
    this.#fields = fieldsOf(bytes);
  }

  /** Every value of a repeated field. */
  list(field: number): Uint8Array[] {
    return this.#fields.get(field)?.filter((value) => typeof value === 'object') ?? [];
  }

  message(field: number): Message {
    return new Message(this.list(field)[0]);
  }

  text(field: number): string | undefined {
    const [bytes] = this.list(field);
    return bytes && decodeText(bytes);
  }

  number(field: number): number | undefined {
    return this.#fields.get(field)?.find((value) => typeof value === 'number');
  }
}
