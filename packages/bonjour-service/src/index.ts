export { Browser, type BrowserConfig } from "./browser.ts";
export { CallableBonjour as Bonjour, CallableBonjour as default } from "./callable.ts";
export * from "./module-exports.ts";
export { Service, type ServiceConfig, type ServiceReferer } from "./service.ts";
