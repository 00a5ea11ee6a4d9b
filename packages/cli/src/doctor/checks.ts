export type Hop =
  | "interfaces"
  | "port"
  | "multicast"
  | "neighbours"
  | "PTR"
  | "SRV"
  | "address"
  | "connection"
  | "TLS"
  | "card"
  | "signature"
  | "endpoint";

/** Every cause that the doctor knows, with how to mend it. docs/troubleshooting.md lists the same. */
export const REMEDIES = {
  "no-interface":
    "Bring up an interface and give it an address. Under systemd, the unit must allow AF_NETLINK.",
  "loopback-only": "Connect to a network, or leave out --interface, to reach other machines.",
  "container-bridge":
    "Multicast does not cross a container's bridge network. Run the container with --network host or on a " +
    "macvlan network, or name the agents with --url or --dns-domain.",
  "port-in-use":
    "Stop that program or let it share the port. For Avahi, set disallow-other-stacks=no in avahi-daemon.conf.",
  firewall:
    "Let UDP port 5353 in and out, as with `ufw allow 5353/udp` or `firewall-cmd --add-service=mdns`. " +
    "A VPN's kill switch can block it too.",
  "local-network-permission":
    "Allow this terminal under System Settings > Privacy & Security > Local Network, then start it again.",
  "no-multicast":
    "A VPN or a tunnel often carries no multicast. Leave it out by naming the others with --interface.",
  "nobody-heard":
    "That is normal if no other machine publishes a service. Otherwise look for a firewall that drops incoming " +
    "UDP port 5353, Wi-Fi client isolation, or a router between the machines.",
  "not-advertised":
    'On the agent\'s machine, run "earshot advertise URL", and "earshot doctor" to check that end.',
  "not-published":
    'Check the type and the name with "earshot browse", and that the device is on and on this network.',
  "no-service-record":
    "Its responder may have stopped without a goodbye: start it again. Some, such as libp2p, never send one.",
  "no-address":
    "The SRV target must be a .local name that its machine answers for. Correct the advertiser's host name.",
  "unknown-host": "Check the spelling of the host name, and this machine's DNS settings.",
  "forbidden-address":
    "An advertisement may point only to its own link. Advertise an address on this network.",
  "bound-to-loopback": "Have the server listen on :: or 0.0.0.0, not on 127.0.0.1 or localhost.",
  "connection-refused":
    "Either the server is down, or it listens on loopback only and should listen on :: or 0.0.0.0. " +
    "A firewall that rejects looks the same.",
  "connection-blocked":
    "Open this TCP port in the firewall of its machine, and check that the machine is up.",
  "no-reply":
    "The server accepts connections and does not answer. Look at its log, or allow a longer --timeout.",
  "wrong-scheme":
    "Use the other scheme. In an advertisement, TXT tls=1 means https and anything else means http.",
  "certificate-name":
    'Issue a certificate for this host name, or use a name that it has, as with "earshot advertise --host NAME".',
  "certificate-untrusted": "Give its issuer's certificate with --ca. If it has expired, renew it.",
  "client-certificate": "Give a certificate that the server trusts, with --client-cert and --client-key.",
  "virtual-host":
    "Clients send the advertised name as Host. Have the server accept it, or advertise a name that it accepts with --host.",
  "wrong-card-path": "Serve the card at that path, or put the right path in the URL or in the TXT key card.",
  "card-protected":
    "Give its credentials with --header, or serve a public card and keep what is private for the extended one.",
  "server-error": "Look at the server's log.",
  "invalid-card": '"earshot inspect URL" lists every problem in the card.',
  "card-deviation":
    'Earshot reads it, but stricter clients may not. "earshot inspect URL" lists every problem.',
  "unknown-key": "Give the signer's public keys with --keys.",
  "invalid-signature":
    'The card changed after it was signed, or another key has that id. Run "earshot sign" again.',
  "card-says-localhost":
    "Earshot dials the address that served the card, but other clients would call their own machine, and no " +
    "signature can bind such an endpoint. Put a host name or address that others can reach in the card.",
  "endpoint-down": "Correct the interface's URL in the card, or have that server listen on :: or 0.0.0.0.",
} as const;

export type Cause = keyof typeof REMEDIES;

const LAPTOP_REMEDIES = {
  "no-interface": "Connect to a network, and run this outside any sandbox.",
  "port-in-use": "Stop that program or let it share the port.",
};

/** The remedies above name the tools of Linux. */
const OTHER_SYSTEMS: Partial<Record<NodeJS.Platform, Partial<Record<Cause, string>>>> = {
  darwin: LAPTOP_REMEDIES,
  win32: {
    ...LAPTOP_REMEDIES,
    firewall:
      "Allow node.exe under Windows Security > Firewall & network protection, and mark the network as private. " +
      "A VPN's kill switch can block it too.",
  },
};

/** The verdict on one hop. */
export interface Check {
  readonly hop: Hop;
  readonly status: "ok" | "warning" | "failed";
  /** What was seen. */
  readonly detail: string;
  readonly cause: Cause | null;
  readonly remedy: string | null;
}

export function ok(hop: Hop, detail: string): Check {
  return { hop, status: "ok", detail, cause: null, remedy: null };
}

export function warning(hop: Hop, cause: Cause, detail: string): Check {
  const remedy = OTHER_SYSTEMS[process.platform]?.[cause] ?? REMEDIES[cause];
  return { hop, status: "warning", detail, cause, remedy };
}

export function failed(hop: Hop, cause: Cause, detail: string): Check {
  return { ...warning(hop, cause, detail), status: "failed" };
}

/** Names the first few, and counts the rest. */
export function some(items: Iterable<string>, most = 4): string {
  const all = [...new Set(items)];
  return all.slice(0, most).join(", ") + (all.length > most ? ` and ${all.length - most} more` : "");
}
