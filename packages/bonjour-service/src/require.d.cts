import * as api from "./cjs/index.js";

declare class Bonjour extends api.Bonjour {}
import Itself = Bonjour;
declare namespace Bonjour {
  export import Bonjour = Itself;
  export import Browser = api.Browser;
  export type BrowserConfig = api.BrowserConfig;
  export import Service = api.Service;
  export type ServiceConfig = api.ServiceConfig;
  export type ServiceReferer = api.ServiceReferer;
}
export = Bonjour;
