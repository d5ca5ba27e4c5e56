/** The worker thread that reads documents. It is a bundle of its own, and loads each library on first use. */
import { parentPort } from 'node:worker_threads';
import type { DocumentAnswer, DocumentRequest } from './types.ts';

async function read(request: DocumentRequest): Promise<DocumentAnswer> {
  if (request.format === 'pdf') return (await import('./pdf.ts')).readPdf(request);
  return (await import('./office.ts')).readOffice(request);
}

parentPort?.on('message', async (request: DocumentRequest) => parentPort?.postMessage(await read(request)));
