// Where a command may connect besides public HTTPS, and where each of its keys may go.

import { randomBytes } from "node:crypto";

export interface Destination {
  isSecure: boolean;
  /** `*.` stands for any one label. */
  host: string;
  port: number;
  mayBePrivate: boolean;
}

export interface Key {
  value: string;
  /** What a command is given: in a sandbox, a stand-in. */
  held: string;
  hosts: readonly Destination[];
}

export interface Access {
  keys: readonly Key[];
  /** Besides the keys' hosts. */
  named: readonly Destination[];
}

export const PUBLIC_ONLY: Access = { keys: [], named: [] };

const THIS_MACHINE = ["localhost", "127.0.0.1", "::1"];
/** Such as `sk_test_`, which says what kind of key it is and is checked by clients and verifiers. */
const KIND_OF_KEY = /^(?:(?:[a-z]{1,6}|[a-z]{1,4}\d\d?)[-_]){1,3}(?=.{6})/;
const FEWEST_RANDOM_CHARACTERS = 24;

/** A name that turns out to lead to a private address is refused, unless it `isTrusted`. */
export function destinationOf(address: string, isTrusted = false): Destination {
  const { protocol, hostname, port } = new URL(address);
  const [isSecure, host] = [protocol === "https:", hostname.replace(/^\[|\]$/g, "")];
  const mayBePrivate = isTrusted || THIS_MACHINE.includes(host);
  return { isSecure, host, port: Number(port) || (isSecure ? 443 : 80), mayBePrivate };
}

export function leadsTo(destination: Destination, host: string, port: number): boolean {
  const names = THIS_MACHINE.includes(host) ? THIS_MACHINE : [host, host.replace(/^[^.]+/, "*")];
  return destination.port === port && names.includes(destination.host);
}

export function destinationsIn({ keys, named }: Access): Destination[] {
  return [...named, ...keys.flatMap(({ hosts }) => hosts)];
}

export function describeHosts(hosts: readonly Destination[]): string {
  return hosts.map(({ isSecure, host, port }) => (isSecure && port === 443 ? host : `${host}:${port}`)).join(", ");
}

function standInFor(key: string): string {
  const kind = KIND_OF_KEY.exec(key)?.[0] ?? "";
  const length = Math.max(FEWEST_RANDOM_CHARACTERS, key.length - kind.length);
  return kind + randomBytes(length).toString("hex").slice(0, length);
}

/** Without a sandbox nothing lies on the way out, so a command holds the key itself. */
export function keyFor(value: string, hosts: readonly Destination[], isolated: boolean): Key {
  return { value, hosts, held: isolated ? standInFor(value) : value };
}

export function heldKeys(keys: Readonly<Record<string, Key>>): Record<string, string> {
  return Object.fromEntries(Object.entries(keys).map(([name, { held }]) => [name, held]));
}
