import Bonjour from "./require.cjs";

export {
  Browser,
  type BrowserConfig,
  Service,
  type ServiceConfig,
  type ServiceReferer,
} from "./cjs/index.js";
export { Bonjour, Bonjour as default };
