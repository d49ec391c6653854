import { expect, test } from 'vitest';
import { indexMeeting } from './meeting.ts';
import { translationCheck } from './translation.ts';

const SPEECH = {
  en: 'So Priya got the quote from Swift, and the cold room repairs can wait.',
  de: 'Das Angebot für den Umzug ist da.',
  fr: 'Le devis de Swift est arrivé.',
};

function survives(from, to, text, translation) {
  const utterances = ['Ana Ruiz', 'Bo Li'].map((speaker) => ({ speaker, start: null, end: null, text: SPEECH[from] }));
  return translationCheck(indexMeeting({ title: null, date: null, utterances }, from), to)(text, translation);
}

test.each([
  ['en', 'fr', 'The quote from Swift is 5,100 pounds.', 'Le devis de Swift est de 5 100 livres.'],
  ['en', 'de', 'The quote is 5,100.50 pounds for three vans.', 'Das Angebot beträgt 5.100,50 Pfund für drei Wagen.'],
  ['en', 'es', 'The opening moves to 16 June.', 'La apertura se traslada al 16 de junio.'],
  ['en', 'pt', 'Ana may call Bo on Friday.', 'Ana pode ligar para Bo na sexta-feira.'],
  ['en', 'it', 'The insurance does not cover volunteers.', "L'assicurazione non copre i volontari."],
  ['en', 'fr', 'The plan was not approved.', 'Le plan a été rejeté.'],
  ['en', 'fr', 'Cold Room Repairs', 'Réparations de la chambre froide'],
  ['en', 'fr', 'The meeting covered: Cold room; Summer fair.', "La réunion a porté sur : chambre froide ; Fête d'été."],
  ['de', 'en', 'Das Angebot von Swift kommt am Montag.', 'The quote from Swift comes on Monday.'],
  ['fr', 'en', 'Envoyer le devis de Swift avant le 3 mars.', 'Send the Swift quote before 3 March.'],
])('%s to %s keeps "%s"', (...pair) => {
  expect(survives(...pair)).toBe(true);
});

test.each([
  ['a changed number', 'en', 'fr', 'The quote is 5,100 pounds.', 'Le devis est de 5 000 livres.'],
  ['a number that reads otherwise', 'en', 'de', 'The quote is 5,100 pounds.', 'Das Angebot beträgt 5,100 Pfund.'],
  ['swapped numbers', 'en', 'fr', 'It moves from 3 to 10 vans.', 'On passe de 10 à 3 camions.'],
  ['another month', 'en', 'es', 'The opening moves to 16 June.', 'La apertura se traslada al 16 de julio.'],
  ['another day', 'en', 'de', 'Call on Tuesday.', 'Am Donnerstag anrufen.'],
  ['swapped people', 'en', 'fr', 'Ana reports to Bo.', 'Bo rend compte à Ana.'],
  ['a translated name', 'en', 'fr', 'The quote from Swift came.', 'Le devis de Rapide est arrivé.'],
  ['a lost first word that is a name', 'en', 'fr', 'Priya got the quote.', 'Elle a reçu le devis.'],
  ['an added name', 'de', 'en', 'Das Angebot ist da.', 'The quote from Siemens is here.'],
  ['a lost negation', 'en', 'fr', 'The order was not cancelled.', 'La commande a été annulée.'],
  ['an added negation', 'fr', 'en', 'Le devis est arrivé.', 'The quote has not come.'],
  ['no translation at all', 'en', 'fr', 'The quote came late.', 'The quote came late.'],
  ['nothing', 'en', 'fr', 'The quote came.', ''],
])('%s is refused', (_, ...pair) => {
  expect(survives(...pair)).toBe(false);
});
