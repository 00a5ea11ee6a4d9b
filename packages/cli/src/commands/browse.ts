import {
  browseAll,
  browse as browseServices,
  browseTypes,
  describeUnresolved,
  type ServiceList,
} from "@earshot/dnssd";
import { type Context, defineCommand } from "../command.ts";
import { Failure, UsageError } from "../errors.ts";
import { type Feed, feedOf, type View } from "../listing/feed.ts";
import {
  gather,
  LISTING_OPTIONS,
  type ListingOptions,
  listingTime,
  printList,
  watch,
} from "../listing/listing.ts";
import { EVERY_SERVICE_VIEW, SERVICE_TYPE_VIEW, SERVICE_VIEW } from "../listing/service-view.ts";
import { INTERFACE_OPTION, type Network, withNetwork } from "../network.ts";
import { unlessEmpty } from "../values.ts";
import { after } from "../waiting.ts";

/** RFC 6763 section 9. */
const ALL_TYPES = "_services._dns-sd._udp";
/** In milliseconds. */
const UNRESOLVED_FOR = 1500;

export const browse = defineCommand({
  name: "browse",
  summary: "List the DNS-SD services of every type, or of one",
  description: [
    `TYPE is a service type such as _ipp._tcp. The type ${ALL_TYPES} lists the types on the link instead. ` +
      "The table shows one address of each service; --json has them all. " +
      "An instance that is heard but lacks a record is named on stderr.",
  ],
  operands: ["[TYPE]"],
  options: {
    ...LISTING_OPTIONS,
    subtype: { value: "NAME", help: "Only the services that have this subtype" },
    "dns-domain": { value: "DOMAIN", help: "Browse this domain by unicast DNS, instead of the link" },
    "dns-server": { value: "ADDRESS", repeatable: true, help: "Ask this DNS server, not the system's" },
    interface: INTERFACE_OPTION,
  },
  examples: [
    ["earshot browse --watch", "Everything on the link, as a live table"],
    ["earshot browse _ipp._tcp", "The printers nearby"],
    ["earshot browse _http._tcp --watch --json", "One JSON event a line, as web servers come and go"],
    [`earshot browse ${ALL_TYPES}`, "Which types are there?"],
  ],

  async run([type], options, context) {
    const { subtype, "dns-domain": domain, "dns-server": servers } = options;
    // Refuses a bad --timeout before anything is opened.
    listingTime(options);
    if (domain === undefined && servers.length > 0) throw new UsageError("--dns-server needs --dns-domain.");
    if (type === undefined && subtype !== undefined) throw new UsageError("--subtype needs a TYPE.");
    if (type === ALL_TYPES && (domain ?? subtype) !== undefined) {
      throw new UsageError("Types are listed on the link only, and have no subtypes.");
    }

    const showServices = async (network?: Network): Promise<0> => {
      let failed = false;
      const onError = ({ message }: Error): void => {
        failed = true;
        context.terminal.warn(message);
      };
      const where = { mdns: network?.mdns, domain, servers: unlessEmpty(servers), onError };
      const list = type === undefined ? browseAll(where) : browseServices(type, { ...where, subtype });
      const stopWarning = options.watch ? warnOfLasting(list, context) : undefined;
      try {
        const feed = feedOf(list, (event) => event.service);
        const view = type === undefined ? EVERY_SERVICE_VIEW : SERVICE_VIEW;
        const remarks = (): string[] => list.unresolved().map(describeUnresolved);
        return await show(feed, view, options, context, remarks, () => {
          network?.assertHeard();
          if (failed) throw new Failure(`${domain} could not be browsed.`);
        });
      } finally {
        stopWarning?.();
        await list.close();
      }
    };
    if (domain !== undefined && !/^local\.?$/i.test(domain)) return showServices();
    return withNetwork(options.interface, context, (network) => {
      if (type !== ALL_TYPES) return showServices(network);
      const feed = feedOf(browseTypes({ mdns: network.mdns }), (event) => event.serviceType);
      return show(feed, SERVICE_TYPE_VIEW, options, context, () => [], network.assertHeard);
    });
  },
});

/** Names each instance that stays unresolved from one look to the next, once. Returns the way to stop. */
function warnOfLasting(list: ServiceList, context: Context): () => void {
  let looks = new Map<string, number>();
  const look = (): void => {
    const remarks = list.unresolved().map(describeUnresolved);
    looks = new Map(remarks.map((remark) => [remark, (looks.get(remark) ?? 0) + 1]));
    for (const [remark, count] of looks) if (count === 2) context.terminal.warn(remark);
    cancel = after(UNRESOLVED_FOR, look, context);
  };
  let cancel = after(UNRESOLVED_FOR / 2, look, context);
  return () => cancel();
}

async function show<Item>(
  feed: Feed<Item>,
  view: View<Item>,
  options: ListingOptions,
  context: Context,
  remarks: () => string[],
  assertHeard: () => void,
): Promise<0> {
  if (options.watch) {
    await watch(feed, view, options, context);
    return 0;
  }
  const items = await gather(feed, view, listingTime(options), context);
  const warnings = remarks();
  if (items.length + warnings.length === 0) {
    assertHeard();
    context.terminal.note(`No ${view.noun}s found.`);
  }
  printList(items, view, options.json, context);
  for (const warning of warnings) context.terminal.warn(warning);
  return 0;
}
