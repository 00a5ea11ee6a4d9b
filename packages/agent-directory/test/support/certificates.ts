import { generateKeyPairSync, randomBytes, sign, X509Certificate } from "node:crypto";

function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = body;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts) => der(0x30, ...parts);
const oid = (hex) => der(0x06, Buffer.from(hex, "hex"));
const commonName = (text) => sequence(der(0x31, sequence(oid("550403"), der(0x0c, text))));
const ECDSA_SHA256 = sequence(oid("2a8648ce3d040302"));
const VALIDITY = sequence(der(0x17, "200101000000Z"), der(0x17, "491231000000Z"));
const IS_AUTHORITY = sequence(oid("551d13"), der(0x04, sequence(der(0x01, [255]))));
const alternativeName = (name) =>
  /^[\d.]+$/.test(name) ? der(0x87, name.split(".").map(Number)) : der(0x82, name);
const newKeys = () => generateKeyPairSync("ec", { namedCurve: "P-256" });

/** A private CA. Node reads certificates but cannot write them, and the tests need no system tool. */
export function certificateAuthority() {
  const own = newKeys();
  const issuer = commonName(`Test CA ${randomBytes(4).toString("hex")}`);
  const certify = (subject, publicKey, extension) => {
    const signed = sequence(
      der(0xa0, der(0x02, [2])),
      der(0x02, [1], randomBytes(8)),
      ECDSA_SHA256,
      issuer,
      VALIDITY,
      subject,
      publicKey.export({ type: "spki", format: "der" }),
      der(0xa3, sequence(extension)),
    );
    const signature = der(0x03, [0], sign("sha256", signed, own.privateKey));
    return new X509Certificate(sequence(signed, ECDSA_SHA256, signature)).toString();
  };
  return {
    ca: certify(issuer, own.publicKey, IS_AUTHORITY),
    /** Options for an https server with these host names or IPv4 addresses. */
    issue(...names) {
      const { publicKey, privateKey } = newKeys();
      const hosts = sequence(oid("551d11"), der(0x04, sequence(...names.map(alternativeName))));
      const key = privateKey.export({ type: "pkcs8", format: "pem" });
      return { cert: certify(commonName("agent"), publicKey, hosts), key };
    },
  };
}
