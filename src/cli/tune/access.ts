// Any web page can send a request to this machine, so each one is checked before it reaches a file or a game.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { BlockList, isIPv4 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { describe } from '../../core/errors.js';

const PRIVATE_SUBNETS = [
  ['10.0.0.0', 8],
  ['100.64.0.0', 10],
  ['169.254.0.0', 16],
  ['172.16.0.0', 12],
  ['192.168.0.0', 16],
] as const;

/** This machine's IPv4 addresses, as a phone would reach them. */
export function networkAddresses(): string[] {
  const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  return all.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address);
}

function isLoopback(name: string): boolean {
  return /(^|\.)localhost$/.test(name) || name === '[::1]' || (isIPv4(name) && name.startsWith('127.'));
}

function isOnLocalNetwork(name: string): boolean {
  const subnets = new BlockList();
  for (const [address, bits] of PRIVATE_SUBNETS) subnets.addSubnet(address, bits);
  return isIPv4(name) ? subnets.check(name) || networkAddresses().includes(name) : name.endsWith('.local');
}

function isSameSecret(given: string | null | undefined, secret: string): boolean {
  const hash = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(hash(given ?? ''), hash(secret));
}

/** A browser sends a host's cookies to all its ports, so each port has its own. */
export function cookieName({ socket }: IncomingMessage): string {
  return `tension-engine-${socket.localPort}`;
}

/** Why a request is refused, or undefined if it is not. With a token, the local network is let in. */
export function refusalOf(request: IncomingMessage, token: string | undefined): string | undefined {
  const { host = '', origin, cookie = '' } = request.headers;
  const isAllowed = (address: string): boolean => {
    const name = URL.canParse(address) ? new URL(address).hostname : '';
    return isLoopback(name) || (token !== undefined && isOnLocalNetwork(name));
  };
  const where = token === undefined ? 'this machine. For a phone, add --host.' : 'the local network.';
  if (!/^[\w.:[\]-]+$/.test(host) || !isAllowed(`http://${host}`))
    return `The host ${describe(host)} is not a name of ${where}`;
  if (origin !== undefined && !isAllowed(origin)) return `The page at ${describe(origin)} is not on ${where}`;
  if (token === undefined) return undefined;
  const given = new URLSearchParams(request.url!.split('?')[1]).get('token');
  // The cookie stands for the token only on the workbench's own pages.
  const isOwnPage = origin === undefined || origin === `http://${host}`;
  const kept = isOwnPage ? new RegExp(`(?:^|; )${cookieName(request)}=([^;]*)`).exec(cookie)?.[1] : undefined;
  if (isSameSecret(given, token) || isSameSecret(kept, token)) return undefined;
  return 'The token is missing or wrong. Use the whole address that tension-engine tune printed.';
}
