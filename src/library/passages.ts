import * as z from 'zod';
import type { Minutes, Transcript } from '../core/types.ts';
import { countWords, tidy } from '../transcript/words.ts';
import { entriesOf, isAction } from './entries.ts';
import type { SearchHit } from './types.ts';

/** The utterance, time and speaker of each line of a passage. */
export const placesSchema = z.array(z.tuple([z.int().nullable(), z.number().nullable(), z.string().nullable()]));
type Place = z.infer<typeof placesSchema>[number];

/** What the index holds as one document. Its text is tidy, with an utterance a line. */
export type Passage = { kind: SearchHit['kind']; item: string | null; places: Place[]; text: string };

/**
 * About a minute of talk. Words of a query may then lie in neighbouring utterances, as a question and its reply do,
 * and a common word has a tenth as many documents to rank.
 */
const PASSAGE_WORDS = 150;

export function speechPassages(transcript: Transcript): Passage[] {
  const passages: Passage[] = [];
  let words = PASSAGE_WORDS;
  transcript.utterances.forEach((utterance, index) => {
    const [text, place] = [tidy(utterance.text), placeOf(transcript, index)];
    if (words >= PASSAGE_WORDS) {
      passages.push({ kind: 'speech', item: null, places: [place], text });
      words = 0;
    } else {
      passages.at(-1)!.places.push(place);
      passages.at(-1)!.text += `\n${text}`;
    }
    words += countWords(text);
  });
  const { title } = transcript;
  return title
    ? [{ kind: 'title', item: null, places: [placeOf(transcript)], text: tidy(title) }, ...passages]
    : passages;
}

export function itemPassages(minutes: Minutes): Passage[] {
  return entriesOf(minutes).map(({ kind, item }) => ({
    kind,
    item: item.id,
    places: [placeOf(minutes.transcript, item.citations[0])],
    text: tidy(isAction(item) && item.owner ? `${item.owner}: ${item.text}` : item.text),
  }));
}

function placeOf({ utterances }: Transcript, index?: number): Place {
  return index === undefined ? [null, null, null] : [index, utterances[index]!.start, utterances[index]!.speaker];
}
