import { X509Certificate } from "node:crypto";
import { createSecureContext, rootCertificates, type SecureContext } from "node:tls";
import { invalid } from "../arguments.ts";
import { AgentError, errnoOf } from "../errors.ts";

/** Certificates in PEM. As in `node:tls`, they replace the system's. */
export type Ca = string | Uint8Array | readonly (string | Uint8Array)[];

export interface TlsOptions {
  readonly ca?: Ca;
  /** Shown to servers that demand mutual TLS, for cards and calls. Both are PEM, and the key is not encrypted. */
  readonly clientCertificate?: { readonly cert: string | Uint8Array; readonly key: string | Uint8Array };
}

/** The alerts by which a server asks for a client certificate, or turns ours down. */
const CERTIFICATE_ALERT = /^ERR_SSL_.*_ALERT_(CERTIFICATE_\w+|BAD_CERTIFICATE|UNKNOWN_CA|HANDSHAKE_FAILURE)$/;

export function secureContextOf({ ca, clientCertificate }: TlsOptions): SecureContext | undefined {
  if (ca === undefined && clientCertificate === undefined) return undefined;
  const authorities = ca === undefined ? undefined : authoritiesIn(ca);
  try {
    const { cert = "", key = "" } = clientCertificate ?? {};
    // createSecureContext takes either without the other, and then shows nothing.
    if (clientCertificate && !(cert.length > 0 && key.length > 0)) throw new TypeError("One is missing.");
    return createSecureContext({
      ca: authorities,
      ...(clientCertificate && { cert: Buffer.from(cert), key: Buffer.from(key) }),
    });
  } catch (cause) {
    const fault =
      errnoOf(cause) === "ERR_OSSL_X509_KEY_VALUES_MISMATCH"
        ? "has a key that is not the certificate's"
        : "must be { cert, key }, both in PEM and not a file's name, with a key that is not encrypted";
    throw invalid(`clientCertificate ${fault}.`);
  }
}

function authoritiesIn(ca: Ca): Buffer[] {
  try {
    const certificates = [ca].flat().map((pem) => Buffer.from(pem));
    // createSecureContext passes over what it cannot read, and would then trust nothing.
    for (const pem of certificates) new X509Certificate(pem.toString());
    return certificates;
  } catch (cause) {
    throw invalid("ca must hold certificates in PEM, not a file's name.", { cause });
  }
}

/** Whether only those whom the caller has certified pass. A public authority certifies any stranger's own name. */
export function isPrivate(ca: Ca): boolean {
  const bare = (pem: string | Uint8Array): string => Buffer.from(pem).toString().replace(/\s/g, "");
  const given = [ca].flat().map(bare).join("");
  return !rootCertificates.some((root) => given.includes(bare(root)));
}

export function clientCertificateRefusal(place: string, cause: unknown): AgentError | undefined {
  const errno = errnoOf(cause) ?? "";
  if (!CERTIFICATE_ALERT.test(errno)) return undefined;
  const message = `${place} ended the TLS handshake (${errno}), as it does without a client certificate that it trusts. Give one.`;
  return new AgentError("certificate", message, { cause });
}
