import { expect, test } from 'vitest';
import { detectLanguage } from './language.ts';

const detect = (text) => detectLanguage([{ speaker: null, start: null, end: null, text }]);

test.each([
  ['en', 'Okay, the helm charts for kubernetes are merged, and I will send the order to the supplier on Friday.'],
  ['en', 'OK. Ciao, Paolo.'],
  ['fr', "Nous sommes d'accord pour remplacer la chambre froide, et j'enverrai le bon de commande vendredi prochain."],
  ['es', 'Estamos de acuerdo en cambiar la cámara frigorífica, y yo enviaré el pedido el viernes por la mañana.'],
  ['de', 'Wir sind uns einig, dass wir den Kühlraum ersetzen, und ich schicke die Bestellung am Freitag ab.'],
  ['it', "Siamo d'accordo di sostituire la cella frigorifera, e io manderò l'ordine al fornitore venerdì mattina."],
  ['pt', 'Estamos de acordo em substituir a câmara frigorífica, e eu vou enviar a encomenda na sexta-feira de manhã.'],
])('%s: %s', async (language, text) => {
  expect(await detect(text)).toBe(language);
});

test.each([
  [
    'Dutch',
    'We zijn het erover eens dat we de koelcel vervangen, en ik stuur de bestelling vrijdag naar de leverancier.',
  ],
  ['Japanese', '金曜日に注文書を送ります。'],
])('%s is refused by name', async (name, text) => {
  await expect(detect(text)).rejects.toThrow(`seems to be in ${name}`);
});
