export { Bonjour, Bonjour as default } from "./bonjour.ts";
export { Browser, type BrowserConfig } from "./browser.ts";
export * from "./module-exports.ts";
export { Service, type ServiceConfig, type ServiceReferer } from "./service.ts";
