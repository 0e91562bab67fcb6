// Work in a link: JSON, deflated, in URL-safe Base64, after `#v1=`. That part is never sent to the host.

const MARK = "#v1=";
/** In bytes, unpacked. A short link could otherwise unpack to gigabytes. */
const LARGEST = 1 << 20;

export type Fields = Record<string, string>;

export async function linkTo(fields: Fields): Promise<string> {
  const text = new Blob([JSON.stringify(fields)]);
  if (text.size > LARGEST) throw new Error("This is too much for a link, which holds 1 MiB. Download it instead.");
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return new URL(MARK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/** The fields in a link's `hash`, if it is one of ours. Throws if it is damaged. */
export async function fieldsOf(hash: string): Promise<Fields | undefined> {
  if (!hash.startsWith(MARK)) return undefined;
  // A chat or a mail often takes the punctuation after a link for a part of it.
  const [base64 = ""] = hash.slice(MARK.length).split(/[^\w-]/, 1);
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const capped = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > LARGEST) throw new Error("too large");
      next.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
  const parsed: object = await new Response(
    packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped),
  ).json();
  return Object.fromEntries(Object.entries(parsed).filter(([, value]) => typeof value === "string"));
}
