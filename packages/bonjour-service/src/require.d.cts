import * as api from "./cjs/index.js";

declare class Bonjour extends api.Bonjour {}
import Itself = Bonjour;
declare namespace Bonjour {
  export import Bonjour = Itself;
  export import Browser = api.Browser;
  export import BrowserConfig = api.BrowserConfig;
  export import Service = api.Service;
  export import ServiceConfig = api.ServiceConfig;
  export import ServiceReferer = api.ServiceReferer;
}
export = Bonjour;
