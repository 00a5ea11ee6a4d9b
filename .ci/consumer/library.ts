// A library that embeds Earshot and is compiled to CommonJS.

import type { Agent, discover } from "@earshot/a2a-profile";
import type { AgentCard } from "@earshot/agent-card";
import DefaultBonjour, { Bonjour, type Service, type ServiceConfig } from "@earshot/bonjour-service";
import { Name } from "@earshot/dns-wire";
import { publish, resolve } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";

export type Found = [Agent, AgentCard, typeof discover];

export async function hostOnVirtualNetwork(): Promise<number> {
  const network = new VirtualNetwork();
  const { mdns } = network.addHost();
  const { host } = await network.run(publish({ name: "Lamp", type: "_hap._tcp", port: 80, mdns }));
  return (await network.run(mdns.resolveHost(Name.parse(host)))).length;
}

/** This goes through code that is loaded on first use. */
export function askSilentServer(): Promise<unknown> {
  return resolve("Lamp", "_hap._tcp", { domain: "example.com", servers: ["127.0.0.1:5300"], timeout: 300 });
}

export function findOwn(config: ServiceConfig): Promise<string> {
  const bonjour: Bonjour = new DefaultBonjour();
  bonjour.publish(config);
  return new Promise((found) => {
    bonjour.find({ type: config.type }).on("up", (service: Service) => {
      bonjour.destroy(() => found(service.txt.path));
    });
  });
}

export const isOneClass = Bonjour === DefaultBonjour;
