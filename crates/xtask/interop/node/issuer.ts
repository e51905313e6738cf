// Plays an authorization server: writes the public half of a new RSA key as a JWKS, and prints a JWT signed with it.
// Usage: node issuer.js JWKS_FILE ISSUER AUDIENCE

import { generateKeyPairSync, sign } from "node:crypto";
import { writeFileSync } from "node:fs";

const [file, iss, aud] = process.argv.slice(2);
const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const header = { alg: "RS256", kid: "interop" };
writeFileSync(file, JSON.stringify({ keys: [{ ...publicKey.export({ format: "jwk" }), ...header, use: "sig" }] }));

const claims = { iss, aud, sub: "interop", exp: Math.floor(Date.now() / 1000) + 3600 };
const signed = [header, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
console.log(`${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`);
