// What `require` gives in Node: the class itself, as in bonjour-service. TypeScript before 5.6 cannot read such a
// name, so it has a file to itself and no declaration.

/** @internal */
export { CallableBonjour as "module.exports" } from "./callable.ts";
