const SPACE = /[ \t\r\n]*/y;
const STRING = /"(?:[ !#-[\]-\uffff]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"/y;
const SCALAR = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const DEEPEST = 512;

/** The line at which a text stops being JSON. `JSON.parse` says so only in its message, which may quote a secret. */
export function lineOfSyntaxError(text: string): number {
  let at = 0;
  const match = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };
  const take = (token: RegExp): boolean => match(SPACE) && match(token);
  const items = (item: () => boolean, end: RegExp): boolean => {
    if (take(end)) return true;
    do if (!item()) return false;
    while (take(/,/y));
    return take(end);
  };
  const value = (depth: number): boolean => {
    if (depth > DEEPEST) return false;
    if (take(/\[/y)) return items(() => value(depth + 1), /]/y);
    if (take(/{/y)) return items(() => take(STRING) && take(/:/y) && value(depth + 1), /}/y);
    return take(STRING) || take(SCALAR);
  };
  if (value(0)) match(SPACE);
  return text.slice(0, at).split("\n").length;
}
