import type { Task } from '../core/progress.ts';
import type { Minutes, Transcript } from '../core/types.ts';
import { indexMeeting, type Meeting } from '../evidence/index.ts';
import type { MeetingIndex, Ranker } from '../relevance/ranker.ts';
import { cleanSentences, type Sentence } from '../transcript/clean.ts';
import { detectLanguage } from '../transcript/language.ts';

/** A meeting made ready for any number of questions. */
export type Study = {
  transcript: Transcript;
  meeting: Meeting;
  sentences: Sentence[];
  index: MeetingIndex;
  /** Kept once a question has needed them. */
  minutes?: Minutes;
};

export async function studyMeeting(transcript: Transcript, ranker: Pick<Ranker, 'index'>, task: Task): Promise<Study> {
  const language = await detectLanguage(transcript.utterances);
  return {
    transcript,
    meeting: indexMeeting(transcript, language),
    sentences: cleanSentences(transcript.utterances, language),
    index: await ranker.index(transcript.utterances, language, task),
  };
}
