// Cuts the endings off an English word, so that its forms meet. A stem need not be a word, and is never shown.

type Rule = readonly [ending: RegExp, replacement: string];

/** Of each step, the first rule that fits is used. What stands before an ending must be long enough to be a word. */
const STEPS: readonly (readonly Rule[])[] = [
  // Plurals, and the third person.
  [
    [/(?<=ly)s[ie]s$/, "se"],
    [/(?<=..)ies$/, "y"],
    [/(?<=(?:ss|..[^aeio]us|ias))es$/, ""],
    [/(?<=..[^su])(?<!^new|[sx]i|[bl]ia)s$/, ""],
  ],
  // Participles and adverbs. "Shipping" doubles its last letter, and "calling" and "adding" have it twice anyway.
  [
    [/(?<=..)ied$/, "y"],
    [/^us(?:ed|ing)$/, "use"],
    [/(?<=.[aeiou])([bdgmnprt])\1(?:ed|ing|er)$/, "$1"],
    [/(?<=[aeiouy].*)(?<=...)(?:ing|(?<!e)ed)$/, ""],
    [/(?<=...(?:[cdhknrst]|[au]l|e))ly$/, ""],
  ],
  // Nouns and adjectives that are made from verbs.
  [
    [/(?<=..)if(?:ication|ier|iable)$/, "ify"],
    [/(?<=pl)ication$/, "y"],
    [/(?<=..ly)[sz](?:er|e)?$/, "s"],
    [/(?<=...[lrmtngd])i[sz](?:ation|er|e)?$/, ""],
    [/(?<=....)at(?:ion|or|ive|e)?$/, ""],
    [/(?<=...[st])(?:ion|or|ive)$/, ""],
    [/(?<=pay|ship|.{5})ment$/, ""],
    [/(?<=....)(?:ability|able|ness)$/, ""],
    [/(?<=.....)(?:ity|(?<!gener)i?al|ery)$/, ""],
    [/(?<=....)er$/, ""],
  ],
  // What an ending would have changed or taken away.
  [
    [/(?<=....)ll$/, "l"],
    [/(?<=.{5})(?:y|ie)$/, ""],
    [/(?<=..[^aeiou])y$/, "i"],
    [/(?<=...)e$/, ""],
  ],
];

/** Of a word in lower case. One with any letter outside a to z is left as it is. */
export function stem(word: string): string {
  if (!/^[a-z]{4,32}$/.test(word)) return word;
  return STEPS.reduce((sofar, rules) => {
    const rule = rules.find(([ending]) => ending.test(sofar));
    return rule ? sofar.replace(...rule) : sofar;
  }, word);
}
