import { fold } from '../transcript/terms.ts';

export type Section = 'summary' | 'decisions' | 'actions' | 'problems';

/** How much of a meeting a question needs. */
export type Scope =
  /** The most relevant `words` of speech, and an answer of at most `sentences`. */
  | { read: 'excerpt'; words: number; sentences: number }
  /** Items of the minutes. `about` is the rest of the question, which may narrow them. */
  | { read: 'minutes'; sections: Section[]; about: string }
  /** Every passage, one by one. */
  | { read: 'everything' };

const any = (phrases: string): RegExp => new RegExp(`\\b(?:${phrases.replace(/\n\s*|, /g, '|')})\\b`, 'g');

// Each pattern runs on folded text and covers all the writer's languages, since a question is too short to tell which it is in.
const SECTION_WORDS: Record<Exclude<Section, 'summary'>, RegExp> = {
  decisions:
    any(`decisions, motions, resolutions, what (?:was|got|did \\w+|have \\w+|has been) (?:decided?|agreed?)(?= *\\??$)
    decisiones, entscheidungen, beschlusse, decisioni, decisoes`),
  actions:
    any(`actions, action (?:items|points), tasks, to-?dos, next steps, follow-?ups, who (?:does|is doing|will do) what
    taches, tareas, acciones, aufgaben, compiti, azioni, tarefas, acoes`),
  problems: any(
    `(?:open )?problems, blockers, risks, open (?:questions|issues), problemes, problemas, probleme, problemi`,
  ),
};
const LISTS =
  any(`^(?:please )?(?:list|enumerate|give|show), what (?:are|were), which (?:are|were), all, every, any, how many, what \\w+ (?:are|were|did|do|does|have|has)
  who (?:does|is doing|will do) what, what (?:was|got|did \\w+|have \\w+|has been) (?:decided?|agreed?)
  quel(?:le)?s sont, toutes, tous, combien, cuales, todas, todos, cuant[oa]s, welche, alle, wie viele, quali, tutt[ei], quant[ei], quais, quant[oa]s`);
const TELLS_OF_THE_PAST = /\bactions (?:did|has|have|were|had) (?:\S+ ){0,4}taken?\b/;
const GLUE = any('what, were, there, this, from');
const ASKS_ABOUT = /^(?:why|when|where|how(?! many)|who(?! (?:does|is doing|will do) what))\b/;

/** Words that ask for items without narrowing them. */
const FILLERS =
  any(`meetings?, calls?, made, make, taken, reached, agreed, decided, assigned, given, raised, came, come, discussed
  mentioned, listed, main, key, open, still, left, outstanding, owes?, items, today, total, altogether`);

const WHOLE_SUMMARY =
  any(`^(?:please )?(?:summari[sz]e|recap|sum up|give me a summary of)(?: (?:the|this) (?:whole |entire )?(?:meeting|call)| it| everything)?(?=\\W*$)
  what (?:was|is) (?:the|this) (?:meeting|call) about, what happened(?= *\\??$), what (?:was|did \\w+) discuss(?:ed)?(?: in (?:the|this) (?:meeting|call))?(?= *\\??$)
  (?:main|key) (?:points|topics|takeaways)(?: of (?:the|this) (?:meeting|call))?(?= *\\??$)
  resumez? (?:la|cette) reunion, resume (?:la|esta) reunion, fasse (?:die sitzung|das meeting) zusammen, riassumi la riunione, resuma a reuniao`);

const EVERYTHING =
  any(`^(?:please )?(?:list|enumerate), (?:name|give me|show me|find|what (?:are|were)|which (?:are|were)) (?:all|every\\w*)
  every (?:time|mention), all (?:the )?(?:times|mentions), everything (?:that|\\w+ said), who all, each (?:person|speaker|participant|team|member)
  how (?:many times|often) (?:\\w+ ){1,6}(?:mention|say|said|come up|came up|raise|ask|discuss|brought up)\\w*
  how many (?:\\w+ ){1,3}(?:were|was|got|did \\w+) (?:mention|discuss|raise|ask|propose|suggest|show|demo|present|name)\\w*
  ^(?:liste[zr]?|enumere[zr]?|lista|enumera|elenca), nenne alle, combien de fois, cuantas veces, wie oft, quante volte, quantas vezes`);

const PARAGRAPH = any(`summar\\w+, recap, describe, explain, overview, discussion, tell me about
  resum\\w+, expli\\w+, decri\\w+, zusammen\\w*, erklar\\w+, riassum\\w+, spiega`);
const A_FEW_POINTS = any(`what (?:was|were|got) (?:said|discussed), ^what (?:are|were) the
  what (?:did|do|does) (?:\\S+ ){1,4}(?:say|think|discuss|report)(?= about| of| on| *\\??$)`);

export function scopeOf(question: string): Scope {
  const plain = fold(question).replace(/\s+/g, ' ').trim();
  const has = (pattern: RegExp): boolean => plain.search(pattern) >= 0;
  if (has(WHOLE_SUMMARY) || /^(?:summari[sz]e|summary|recap)\W*$/.test(plain))
    return { read: 'minutes', sections: ['summary'], about: '' };

  const sections = (['decisions', 'actions', 'problems'] as const).filter((section) => has(SECTION_WORDS[section]));
  const about = sections.reduce((rest, section) => rest.replace(SECTION_WORDS[section], ' '), plain);
  const rest = about.replace(LISTS, ' ').replace(FILLERS, ' ');
  const isBare = !/\p{L}{4}/u.test(rest.replace(GLUE, ' '));
  // "The risks of moving the server" may be any that were named, and the minutes list only those left open.
  const isList =
    has(LISTS) &&
    !ASKS_ABOUT.test(plain) &&
    !TELLS_OF_THE_PAST.test(plain) &&
    (!sections.includes('problems') || has(EVERYTHING));
  if (sections.length > 0 && (isBare || isList)) return { read: 'minutes', sections, about: rest };
  if (has(EVERYTHING)) return { read: 'everything' };
  if (has(PARAGRAPH)) return { read: 'excerpt', words: 1200, sentences: 5 };
  return has(A_FEW_POINTS)
    ? { read: 'excerpt', words: 800, sentences: 3 }
    : { read: 'excerpt', words: 600, sentences: 1 };
}
