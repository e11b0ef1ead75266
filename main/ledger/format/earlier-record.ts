import { splitLines } from '../../text/lines';
import { type Delivery, parseDelivery } from './delivery';

/** The delivery record that reopening a task left as a quotation, if a section holds just that. */
export function earlierRecord(sectionText: string): Delivery | undefined {
  const lines = splitLines(sectionText);
  if (!lines.every((line) => line.startsWith('>'))) return undefined;
  return parseDelivery(lines.map((line) => line.replace(/^> ?/, '')));
}
