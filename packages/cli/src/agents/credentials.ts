import { createPrivateKey } from "node:crypto";
import type { Values } from "../command.ts";
import { UsageError } from "../errors.ts";
import { fileFailure, readCertificates, readText } from "../files.ts";

export const CREDENTIAL_OPTIONS = {
  header: {
    value: "NAME:VALUE",
    repeatable: true,
    help: "Send this header to a URL given, or to a host that --ca certifies; @FILE reads them",
  },
  "client-cert": { value: "PEM", help: "Show this certificate for mutual TLS" },
  "client-key": { value: "PEM", help: "Its private key (default: in the same file)" },
} as const;

export interface Credentials {
  readonly cardHeaders: (() => Record<string, string>) | undefined;
  readonly clientCertificate: { readonly cert: string; readonly key: string } | undefined;
}

export async function readCredentials(
  options: Partial<Values<typeof CREDENTIAL_OPTIONS>>,
): Promise<Credentials> {
  const { header = [], "client-cert": certificate, "client-key": key } = options;
  if (key !== undefined && certificate === undefined)
    throw new UsageError("--client-key needs --client-cert.");
  const headers = await readHeaders(header);
  return {
    cardHeaders: header.length > 0 ? () => headers : undefined,
    clientCertificate:
      certificate === undefined
        ? undefined
        : {
            cert: await readCertificates(certificate, "client certificate"),
            key: await readPrivateKey(key ?? certificate),
          },
  };
}

const isBlankOrComment = (line: string): boolean => /^\s*(#|$)/.test(line);

/** No message repeats a header, which may be all secret. */
async function readHeaders(given: readonly string[]): Promise<Record<string, string>> {
  const headers = new Headers();
  for (const each of given) {
    const file = each.startsWith("@") ? each.slice(1) : undefined;
    const lines = file === undefined ? [each] : (await readText("header file", file)).split(/\r\n?|\n/);
    if (file !== undefined && lines.every(isBlankOrComment))
      throw fileFailure("use the header file", file, "it holds no header");
    for (const [index, line] of lines.entries()) {
      if (file !== undefined && isBlankOrComment(line)) continue;
      const [, name, value = ""] = /^\s*([\w!#$%&'*+.^`|~-]+):([\t -~]*)$/.exec(line) ?? [];
      const form = 'as in "Authorization: Bearer …", in ASCII';
      if (name !== undefined) headers.append(name, value);
      else if (file === undefined) throw new UsageError(`--header takes a name and a value, ${form}.`);
      else
        throw fileFailure(
          "use the header file",
          file,
          `line ${index + 1} is not a name and a value, ${form}`,
        );
    }
  }
  return Object.fromEntries(headers);
}

async function readPrivateKey(path: string): Promise<string> {
  const text = await readText("client key", path);
  const [, kind, base64 = ""] = /-----BEGIN ((?:RSA |EC )?PRIVATE KEY)-----([^-]*)/.exec(text) ?? [];
  const type = kind === "PRIVATE KEY" ? "pkcs8" : kind === "EC PRIVATE KEY" ? "sec1" : "pkcs1";
  try {
    return createPrivateKey({ key: Buffer.from(base64, "base64"), format: "der", type })
      .export({ type: "pkcs8", format: "pem" })
      .toString();
  } catch {
    throw fileFailure(
      "use the client key",
      path,
      "it holds no private key in PEM, or one that is encrypted. Give one with --client-key",
    );
  }
}
