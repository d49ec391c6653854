import type { Language } from '../core/types.ts';

/** What a sentence does in a conversation. Each is a pattern over plain speech (see `plainSpeech`). */
export type Cue =
  /** The speaker takes something on. */
  | 'promise'
  /** The speaker says what "we" will do. */
  | 'plan'
  /** The speaker asks someone else to do something. */
  | 'request'
  /** Follows a name to give that person a task. */
  | 'assigned'
  | 'accept'
  | 'refuse'
  /** Declares a matter closed. */
  | 'settle'
  /** Moves, seconds or calls a vote. */
  | 'motion'
  /** Puts a motion. */
  | 'moves'
  /** Says which course to take. */
  | 'choice'
  | 'hedge'
  /** Tells of what is over and done. */
  | 'past'
  /** Business of the call itself. */
  | 'logistics'
  /** Work of the kind that is done after a meeting. */
  | 'errand'
  /** The two outcomes of a vote. */
  | 'passes'
  | 'fails'
  /** Stands for something already spoken of. */
  | 'pronoun'
  /** Grammatical negation. */
  | 'not'
  /** Any other way of saying that something is absent, unwanted or unknown. */
  | 'contrary'
  /** Takes back what was settled. */
  | 'reverse'
  /** Follows a name to report that person's speech. */
  | 'reports';

/** This is done in the meeting, and promises nothing. */
const TAKE_A_NOTE = '(?:write|note|jot) (?:it|that|this) down(?=\\W*$)';

/** Alternatives are separated by commas or line ends; `^` ties one to the start of the sentence. */
const PHRASES: Record<Language, Record<Cue, string>> = {
  en: {
    promise: `i (?:\\w+ )?(?:will|shall|can|am (?:\\w+ )?going to|plan to|intend to|need to|have to|have got to)(?! not\\b| second| move (?:that|to|we|approval|it\\W*$)| ${TAKE_A_NOTE})
      i am (?:happy|planning|glad|willing) to, i would be (?:happy|glad) to, i am on it, let me(?! know), will do, leave (?:\\w+ ){1,3}(?:with|to) me
      leave me, (?:is|are) (?:mine|on me), i commit, give me (?:till|until), you will (?:have|get) (?:it|that|them|(?!no )(?:\\w+ ){1,5}from me), (?<!wish |if )i could (?:\\w+ly )?(?:do|take|ask|send|follow|look|work|write|reach|check)
      (?:assign|give) (?:\\w+ ){0,2}to (?:me|myself), put me down, i undertake`,
    plan: `we (?:\\w+ )?(?:will|shall|are (?:\\w+ )?going to|plan to|are planning|need to|have to)(?! not\\b), let us(?! know)`,
    request: `(?:can|could|would|will) you, you (?:\\w+ )?(?:should|need to|have to|will(?! (?:have|get) (?:it|that|them)| need (?!to))|are going to|want to)
      if you (?:all )?(?:can|could|would|want), for you to, over to you to, please, (?:ask|like|want|need) you to, do you mind, you can, assign (?:\\w+ )?(?:to )?you
      ^(?:(?:so|okay|and|then|but|just|yes|anyway)[,]? )*(?:write|send|e-?mail|ring|order|buy|tell(?! me| us)|ping|draft) (?:me|us|him|her|them|it|the|an?|that|those|to), (?:love|need \\w+) (?:for|from) you`,
    assigned: `(?:\\w+ly |also |then )?(?:will|shall|is going to|can|could|should|is to|to|takes|has agreed|offered|needs to)(?! not\\b)`,
    accept: `^(?:oh |well |so )?(?:sure|yes|yeah|yep|yup|ok|okay|fine|alright|all right|of course|absolutely|certainly|definitely)
      will do, no problem, can do, sounds good, happy to, ^(?:good|great|done|deal|perfect|agreed|aye|on it)`,
    refuse: `^(?:no(?!\\?| problem| worries| objection|,? (?:absolutely|definitely|of course|exactly|agreed)(?! not)|,? (?:that is fair|you are right))|nope), let us not, too expensive, i (?:can|will|could) not, rather not, not now, i disagree, i do not (?:think|want|agree)`,
    settle: `agreed, decided, decision is, settled, carried, carries, (?:motion|that|it) (?:passes|passed|fails|failed)
      approved, adopted, unanimous(?:ly)?, so ordered, defeated, (?:motion|amendment) is lost, ayes have it, resolved that
      (?:we|us) (?:will |are |are going to )?(?:go|going|stick|sticking) (?:with|for), no objections?, hearing none, it is then`,
    motion: `i (?:will )?move (?:to|that|we), so moved, ^second(?:ed)?, i (?:will )?second, seconded, in favou?r, ayes?, opposed, roll call, motion, resolution, show of hands`,
    moves: `i (?:will |would |would like to |so )?move(?! on| the \\w+ (?:to|over|up|back)), so moved, (?:make|making|is|have) a motion, ^(?:the )?motion (?:is )?(?:to|that|by), moved (?:by|that), be it resolved`,
    choice: `^(?:okay[,]? |ok[,]? |right[,]? |fine[,]? |so[,]? )*then, we (?:just )?(?:should|do|keep|take|use|stay|leave|drop|skip|make|go|say|want), for now, from now on, keep it, stick, go with, go for, leave it, sounds good, good (?:plan|idea), that is (?:it|fine|the plan), do (?:it|that)`,
    errand: `send, e-?mail, ring, call, write, draft, book, post, share, check, ask, reach out, follow up, (?:a )?look (?:at|into), make sure, find out, let \\w+ know, work on, set up, action items?, circulate, review, talk to, get back, ping, prepare, update`,
    pronoun: `it, that(?! (?:i|you|we|they)\\b), them, those, him, her, one`,
    passes: `carried, carries, passe[sd], approved, adopted, granted, ayes have it`,
    fails: `(?:motion|amendment|resolution|that|it) (?:\\w+ )?(?:fails|failed|falls|is lost), defeated, rejected, denied, voted down, not (?:carried|approved|adopted|granted)
      (?:motion|amendment) to (?:\\w+ )+(?:fails|failed)`,
    hedge: `maybe, perhaps, might, possibly, what if, how about, what about, i wonder, would be (?:nice|good|great|cool)
      i wish, some day, someday, at some point, we could, not sure, i suggest, i propose, an idea`,
    past: `(?:i|we) (?:have |had )?(?:already|just|also) (?:\\w+ed|did|sent|done|made|put|wrote), already, yesterday
      last (?:week|month|time|year|night|meeting), (?:i|we) (?:have |had )?(?:\\w{2,}[^e ]ed|did|sent|done|made|wrote|been), ago`,
    logistics: `(?:share|sharing|see) (?:my|your|the) screen, hear me, on mute, next (?:slide|item|topic), move on, moving on
      get started, kick (?:it |things )?off, hand (?:it )?over to, turn it over, show you, a few minutes
      in(?:to)? the chat, i will ${TAKE_A_NOTE}, click(?:ing)?, you can see, follow along, (?:the|this) demo
      (?:i will|let me|let us|going to) (?:just |quickly |now )?(?:start|begin|show|explain|talk about|go over|go through|say)
      (?:let me|let us|going to) (?:just |quickly |now )?see(?! to| (?:what|if|whether) (?:he|she|they))
      i will (?:just |quickly |now )?see(?! (?:to|what|where|how|if|whether)\\b), my (?:sound|audio|mic|microphone|camera|headset)`,
    not: `not, no, never, nobody, none, nothing, neither, nor, without`,
    contrary: `instead, rather, against, only, unless, too, hardly, whether, yet, off, out of, zero, little, few, replac\\w+
      (?:drop|skip|stop|scrap|cancel|reject|refus|declin|fail|lack|miss|avoid|remov|exclud|prevent|block|postpon|defer|wait|oppos|doubt|den|los|forget|leav|defeat|ban|problem|difficult|hard|question|wonder)\\w*
      un(?!der|it|iv|ion)\\w{4,}, impossible, in(?:suff|comp|valid|cons|adeq)\\w+, dis(?:ab|ag|lik)\\w+, \\w{3,}less, non\\w*`,
    reverse: `instead, scratch, scrap, after all, on second thoughts?, change of plan, changed? (?:that|it|my mind|our minds?)
      make (?:it|that), no longer, revers\\w+, rescind\\w*, overturn\\w*, cancel\\w*, forget (?:the|that|what), actually[,]? no, sorry[,]? no, no[,]? wait, ^(?:or|oh|wait|hang on)[,]? (?:\\w+[,] )?no(?=[,.])
      (?:moved?|moves|push(?:ed)?) (?:\\w+ ){0,3}to, postpon\\w+, take (?:\\w+ ){0,2}(?:over|off), leave (?:\\w+ ){0,3}me, correction`,
    reports: `(?:also )?(?:said|says|noted|notes|explained|reported|suggested|proposed|argued|thought|thinks|asked|felt|believes
      |warned|stated|mentioned|pointed|recommended|described|confirmed|announced|preferred|prefers|wants|wanted|found|raised|expects)`,
  },
  fr: {
    promise: `je vais, (?:je|j) (?:\\w+ ){0,2}\\w+rai, je (?:m en|me|m) (?:occupe|charge), je peux, je (?:le|la|les) (?:fais|prends), je prends`,
    plan: `on va, nous allons, nous \\w+rons, on \\w+ra`,
    request: `(?:peux|pourrais|pouvez|pourriez)[- ](?:tu|vous), tu (?:peux|pourrais), vous (?:pouvez|pourriez), s il (?:te|vous) plait, merci de`,
    assigned: `va, \\w+ra, s (?:en )?occupe, s(?:e| en) charge, doit`,
    accept: `^(?:oui|ok|d accord|entendu|bien sur|ca marche|volontiers|tres bien|parfait|pas de (?:probleme|souci))`,
    refuse: `^non, je (?:ne )?(?:peux|pourrai) pas, pas d accord`,
    settle: `decidee?s?, adoptee?s?, approuvee?s?, convenu, validee?s?, rejetee?, unanimite, (?:sommes|est) (?:tous )?d accord, on (?:part sur|retient|garde)`,
    motion: `motion, vote, qui est pour, abstentions?`,
    moves: `motion (?:pour|visant|de), je propose, mets? aux voix`,
    choice: `on (?:fait|prend|garde|choisit), va pour, desormais`,
    errand: `(?:envo|enverr|appel|redig|reserv|verifi|contact|prepar)\\w+`,
    pronoun: `ca, cela, en, je (?:le|la|les|l)`,
    passes: `adoptee?s?, approuvee?s?`,
    fails: `rejetee?s?, refusee?s?`,
    hedge: `peut-etre, on pourrait, et si, je propose, je suggere, ce serait, un jour`,
    past: `deja, hier, (?:semaine|annee) derniere, j ai \\w+(?:e|ait)`,
    logistics: `mon ecran, m entendez, point suivant, passons`,
    not: `pas, jamais, aucune?, rien, sans, ni, ne, n`,
    contrary: `non, plutot, au lieu, contre, si, (?:annul|refus|rejet|abandon|arret|manqu|report|renonc|inconn|incert|imposs)\\w*`,
    reverse: `finalement, plutot, au lieu, annul\\w+, report\\w+, en fait, on oublie`,
    reports: `a (?:dit|explique|indique|propose|signale|demande), dit, explique, indique, propose, estime, pense`,
  },
  es: {
    promise: `voy a, me encargo, me ocupo, (?:lo|la) hago, \\w{2,}[aei]re(?<!siempre|quiere|aire), hare, puedo, yo (?:\\w+ )?\\w+o`,
    plan: `vamos a, \\w+remos`,
    request: `puedes, podrias?, puede usted, por favor, te encargas`,
    assigned: `va a, \\w+ra, se encarga, se ocupa, debe`,
    accept: `^(?:si|vale|claro|de acuerdo|por supuesto|perfecto|hecho|ok|sin problema)`,
    refuse: `^no(?! hay problema), no puedo, no podre`,
    settle: `decidid[oa]s?, decidimos, acordad[oa]s?, acordamos, aprobad[oa]s?, rechazad[oa], unanimidad, estamos de acuerdo, quedamos en`,
    motion: `mocion, votacion, a favor, abstenci\\w+`,
    moves: `mocion (?:para|de), someto a votacion`,
    choice: `nos quedamos con, elegimos, a partir de ahora`,
    errand: `(?:envi|mand|llam|redact|reserv|revis|contact|prepar)\\w+`,
    pronoun: `eso, lo, ello`,
    passes: `aprobad[oa]s?, aprobo, aprueba`,
    fails: `rechazad[oa]s?, rechazo, rechaza`,
    hedge: `quizas?, tal vez, a lo mejor, podriamos, y si, propongo, sugiero, ojala`,
    past: `ayer, ya (?:lo |la )?(?:he|hemos|esta), semana pasada`,
    logistics: `mi pantalla, me (?:ois|oyen|escuchan), siguiente punto, pasemos`,
    not: `no, nunca, nadie, nada, ningun[oa]?, sin, ni, tampoco`,
    contrary: `en (?:vez|lugar), contra, si, (?:cancel|rechaz|descart|dej|falt|aplaz|desconoc|inciert|imposib)\\w*`,
    reverse: `al final, en (?:vez|lugar), mejor, cancel\\w+, aplaz\\w+, ya no, cambio de plan\\w*`,
    reports: `dijo, dice, explico, indico, propuso, senalo, pregunto, cree, opina`,
  },
  de: {
    promise: `ich (?:werde|kann|kummere|ubernehme|mache|schicke|sende|schreibe|rufe|frage|bestelle|prufe), (?:werde|mache?|ubernehme|kummere|schicke) ich`,
    plan: `wir werden, werden wir, (?:machen|nehmen) wir, wir (?:machen|nehmen), lasst? uns`,
    request: `(?:kannst|konntest|wurdest|ubernimmst) du, (?:konnen|konnten|wurden) sie, bitte`,
    assigned: `wird, ubernimmt, kummert, soll, macht`,
    accept: `^(?:ja|klar|gerne?|ok|okay|naturlich|einverstanden|in ordnung|gut|kein problem), mache? ich`,
    refuse: `^nein, (?:ich kann|kann ich|schaffe ich) (?:\\w+ )?nicht`,
    settle: `beschlossen, entschieden, vereinbart, angenommen, abgelehnt, genehmigt, einstimmig, abgemacht, einig`,
    motion: `antrag, abstimmung, gegenstimmen, enthaltungen`,
    moves: `antrag (?:auf|zur?), ich beantrage`,
    choice: `^dann, wir bleiben bei, bleibt es, ab jetzt`,
    errand: `(?:schick|send|anruf|schreib|buch|pruf|bestell|vorbereit)\\w+`,
    pronoun: `das, es, darum`,
    passes: `angenommen, genehmigt`,
    fails: `abgelehnt`,
    hedge: `vielleicht, eventuell, wir konnten, konnten wir, wie ware, ich schlage vor, irgendwann`,
    past: `gestern, bereits, schon, letzte woche`,
    logistics: `meinen bildschirm, hort ihr mich, nachsten? punkt`,
    not: `nicht, kein(?:e[mnrs]?)?, nie, niemand, nichts, ohne`,
    contrary: `nein, statt, anstatt, gegen, ob, (?:abgelehnt|abgesagt|gestrichen|verzicht|fehl|verschob|unklar|unbekannt|offen)\\w*`,
    reverse: `stattdessen, statt, doch, nicht mehr, verschieben, verschoben, abgesagt`,
    reports: `sagte?, erklarte?, berichtete?, meinte?, schlug, fragte`,
  },
  it: {
    promise: `\\w{2,}[aei]ro(?<!numero|vero|loro|chiaro|intero|libero), faro, me ne occupo, ci penso io, mi occupo, lo faccio, posso`,
    plan: `\\w+remo, facciamo, andiamo`,
    request: `puoi, potresti, potrebbe, per favore, te ne occupi`,
    assigned: `\\w+ra, si occupa, se ne occupa, deve`,
    accept: `^(?:si|certo|va bene|d accordo|ok|volentieri|perfetto|nessun problema)`,
    refuse: `^no, non posso, non riesco`,
    settle: `decis[oa], approvat[oa], concordato, respint[oa], unanimita, siamo (?:tutti )?d accordo`,
    motion: `mozione, votazione, favorevoli, astenuti`,
    moves: `mozione (?:per|di), metto ai voti`,
    choice: `scegliamo, teniamo, d ora in poi`,
    errand: `(?:invi|mand|chiam|scriv|prenot|verific|contatt|prepar)\\w+`,
    pronoun: `lo, ne, ci`,
    passes: `approvat[oaie]`,
    fails: `respint[oaie], bocciat[oaie]`,
    hedge: `forse, magari, potremmo, e se, propongo, suggerisco`,
    past: `ieri, gia, settimana scorsa`,
    logistics: `lo schermo, mi sentite, prossimo punto, passiamo`,
    not: `non, mai, nessun[oa]?, niente, nulla, senza`,
    contrary: `no, invece, contro, se, (?:annull|rifiut|respint|manc|rinvi|rinunc|incert|imposs)\\w*`,
    reverse: `invece, alla fine, anzi, annull\\w+, rinvi\\w+, spost\\w+`,
    reports: `ha (?:detto|spiegato|proposto|riferito|chiesto), dice, spiega, propone, ritiene`,
  },
  pt: {
    promise: `vou, \\w{2,}[aei]rei, farei, eu (?:trato|faco|cuido|posso|fico|envio|mando), deixa comigo, posso`,
    plan: `vamos, \\w+remos`,
    request: `podes, (?:voce )?poderias?, voce pode, por favor, consegues?`,
    assigned: `vai, \\w+ra, fica, trata, deve`,
    accept: `^(?:sim|claro|combinado|esta bem|ok|certo|com certeza|perfeito|pode deixar|sem problema)`,
    refuse: `^nao, nao posso, nao consigo`,
    settle: `decidid[oa], decidimos, aprovad[oa], acordado, combinado, rejeitad[oa], unanimidade, estamos de acordo`,
    motion: `mocao, votacao, a favor, abstenc\\w+`,
    moves: `mocao (?:para|de), ponho a votacao`,
    choice: `ficamos com, escolhemos, a partir de agora`,
    errand: `(?:envi|mand|lig|escrev|reserv|verific|contact|prepar)\\w+`,
    pronoun: `isso, disso`,
    passes: `aprovad[oa]s?, aprovou`,
    fails: `rejeitad[oa]s?, rejeitou`,
    hedge: `talvez, poderiamos, podiamos, e se, proponho, sugiro, quem sabe`,
    past: `ontem, ja, semana passada`,
    logistics: `minha tela, meu ecra, me ouvem, proximo ponto, passemos`,
    not: `nao, nunca, ninguem, nada, nenhuma?, sem, nem`,
    contrary: `em vez, contra, se, (?:cancel|rejeit|recus|deix|falt|adi|desconhec|incert|imposs)\\w*`,
    reverse: `afinal, em vez, cancel\\w+, adia\\w+, ja nao, na verdade`,
    reports: `disse, diz, explicou, informou, propos, sugeriu, perguntou, acha`,
  },
};

const patterns = new Map<string, RegExp>();

export function cuePattern(cue: Cue, language: Language): RegExp {
  const key = `${language} ${cue}`;
  let pattern = patterns.get(key);
  if (!pattern) {
    const alternatives = PHRASES[language][cue].replace(/\n\s*\|?|, /g, '|');
    const start = cue === 'assigned' || cue === 'reports' ? '^' : '\\b';
    pattern = new RegExp(`${start}(?:${alternatives})\\b`);
    patterns.set(key, pattern);
  }
  return pattern;
}
