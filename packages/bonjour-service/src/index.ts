/** @internal What `require` gives in Node: the class itself, as in bonjour-service. */
export { Bonjour, Bonjour as default, Bonjour as "module.exports" } from "./bonjour.ts";
export { Browser, type BrowserConfig } from "./browser.ts";
export { Service, type ServiceConfig, type ServiceReferer } from "./service.ts";
