import { BlockList, isIP } from 'node:net';
import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { timingSafeEqual } from 'hono/utils/buffer';

const loopback = new BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('::1', 'ipv6');

export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, '$1');
  const family = isIP(address);
  return family === 0 ? host === 'localhost' : loopback.check(address, family === 4 ? 'ipv4' : 'ipv6');
}

/** The page may run its own script and styles and call its own server, and no other page may embed any of it. */
export const strictHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
    requireTrustedTypesFor: ["'script'"],
  },
  xFrameOptions: 'DENY',
  strictTransportSecurity: false,
});

/** Another site can point a name of its own at this machine, and the browser would then let it read the answers. */
export const loopbackHostOnly: MiddlewareHandler = (context, next) => {
  if (isLoopback(new URL(context.req.url).hostname)) return next();
  throw new HTTPException(403, { message: 'minuta answers only at localhost. To change that, start it with --host.' });
};

/** Browsers say which page a request comes from. Other programs send neither header, and pass. */
export const ownPageOnly: MiddlewareHandler = (context, next) => {
  const origin = context.req.header('Origin');
  const site = context.req.header('Sec-Fetch-Site') ?? 'none';
  // The scheme is not compared, as a proxy in front may have added TLS.
  const ownOrigin = origin === undefined || URL.parse(origin)?.host === new URL(context.req.url).host;
  if (ownOrigin && (site === 'same-origin' || site === 'none')) return next();
  throw new HTTPException(403, { message: 'Only the page of minuta itself may use the library.' });
};

/** The token is a header and not a cookie, because a browser sends a cookie to every port of a host. */
export function tokenOnly(token: string): MiddlewareHandler {
  return async (context, next) => {
    if (await timingSafeEqual(`Bearer ${token}`, context.req.header('Authorization') ?? '')) return next();
    context.header('WWW-Authenticate', 'Bearer');
    throw new HTTPException(401, { message: 'Open the whole link that minuta printed when it started.' });
  };
}
