/** What passes between the server and the worker thread that reads PDF and Office files. */

export interface DocumentRequest {
  format: 'pdf' | 'office';
  name: string;
  bytes: Uint8Array;
  /** The reader stops near this length, and says so in `cut`. */
  mostCharacters: number;
}

export interface DocumentText {
  /** A media type, or an Office format such as `docx`. */
  type: string;
  text: string;
  /** Of a PDF: the text of each page that was read, and how many it has. */
  pages?: string[];
  pageCount?: number;
  /** A sentence for the caller, if only a part was read. */
  cut?: string;
}

export type DocumentAnswer = DocumentText | { problem: 'unsupported' | 'password' | 'damaged' | 'complex' };
