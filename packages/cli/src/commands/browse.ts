import { browse as browseServices, browseTypes } from "@earshot/dnssd";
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
import { SERVICE_TYPE_VIEW, SERVICE_VIEW } from "../listing/service-view.ts";
import { INTERFACE_OPTION, type Network, withNetwork } from "../network.ts";
import { unlessEmpty } from "../values.ts";

/** RFC 6763 section 9. */
const ALL_TYPES = "_services._dns-sd._udp";

export const browse = defineCommand({
  name: "browse",
  summary: "List the DNS-SD services of one type",
  description: [
    `TYPE is a service type such as _ipp._tcp. The type ${ALL_TYPES} lists the types on the link instead. ` +
      "The table shows one address of each service; --json has them all.",
  ],
  operands: ["TYPE"],
  options: {
    ...LISTING_OPTIONS,
    subtype: { value: "NAME", help: "Only the services that have this subtype" },
    "dns-domain": { value: "DOMAIN", help: "Browse this domain by unicast DNS, instead of the link" },
    "dns-server": { value: "ADDRESS", repeatable: true, help: "Ask this DNS server, not the system's" },
    interface: INTERFACE_OPTION,
  },
  examples: [
    ["earshot browse _ipp._tcp", "The printers nearby"],
    ["earshot browse _http._tcp --watch --json", "One JSON event a line, as web servers come and go"],
    [`earshot browse ${ALL_TYPES}`, "Which types are there?"],
  ],

  async run([type], options, context) {
    const { subtype, "dns-domain": domain, "dns-server": servers } = options;
    // Refuses a bad --timeout before anything is opened.
    listingTime(options);
    if (domain === undefined && servers.length > 0) throw new UsageError("--dns-server needs --dns-domain.");
    if (type === ALL_TYPES && (domain ?? subtype) !== undefined) {
      throw new UsageError("Types are listed on the link only, and have no subtypes.");
    }

    const showServices = async (network?: Network): Promise<0> => {
      let failed = false;
      const onError = ({ message }: Error): void => {
        failed = true;
        context.terminal.warn(message);
      };
      const list = browseServices(type, {
        mdns: network?.mdns,
        subtype,
        domain,
        servers: unlessEmpty(servers),
        onError,
      });
      try {
        const feed = feedOf(list, (event) => event.service);
        return await show(feed, SERVICE_VIEW, options, context, () => {
          network?.assertHeard();
          if (failed) throw new Failure(`${domain} could not be browsed.`);
        });
      } finally {
        await list.close();
      }
    };
    if (domain !== undefined && !/^local\.?$/i.test(domain)) return showServices();
    return withNetwork(options.interface, context, (network) => {
      if (type !== ALL_TYPES) return showServices(network);
      const feed = feedOf(browseTypes({ mdns: network.mdns }), (event) => event.serviceType);
      return show(feed, SERVICE_TYPE_VIEW, options, context, network.assertHeard);
    });
  },
});

async function show<Item>(
  feed: Feed<Item>,
  view: View<Item>,
  options: ListingOptions,
  context: Context,
  assertHeard: () => void,
): Promise<0> {
  if (options.watch) {
    await watch(feed, view, options, context);
    return 0;
  }
  const items = await gather(feed, view, listingTime(options), context);
  if (items.length === 0) {
    assertHeard();
    context.terminal.note(`No ${view.noun}s found.`);
  }
  printList(items, view, options.json, context);
  return 0;
}
