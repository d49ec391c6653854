import { expect, test } from 'vitest';
import { porterStem } from './porter.ts';

// From NLTK's PorterStemmer in its default mode.
const stems = `caresses>caress ponies>poni ties>tie class>class cats>cat agreed>agre feed>feed tied>tie tried>tri
  planned>plan filled>fill hoping>hope using>use sing>sing created>creat troubled>troubl sized>size
  days>day happy>happi dying>die news>news proceed>proceed relational>relat conditionally>condit
  hopefully>hope geology>geolog organization>organ sensibility>sensibl electrical>electr
  goodness>good formative>form adoption>adopt opinion>opinion replacement>replac cement>cement
  rate>rate cease>ceas controlling>control roll>roll 1990s>1990`;

test.each(stems.split(/\s+/).map((pair) => pair.split('>')))('%s becomes %s', (word, stem) => {
  expect(porterStem(word)).toBe(stem);
});
