// Opens the bundles that the build writes, several times faster than Python would.
// A bundle is a zip file that holds one other, whose own files are not compressed.

const ENTRY = 0x04034b50; // the signature before each file in a zip

/**
 * @param {ArrayBuffer} zip
 * @returns {[path: string, content: Uint8Array<ArrayBuffer>][]} each content as it is stored
 */
export function filesOf(zip) {
  const view = new DataView(zip);
  const decoder = new TextDecoder();
  /** @type {ReturnType<typeof filesOf>} */
  const files = [];
  for (let at = 0; view.getUint32(at, true) === ENTRY; ) {
    const size = view.getUint32(at + 18, true);
    const name = new Uint8Array(zip, at + 30, view.getUint16(at + 26, true));
    const start = at + 30 + name.length + view.getUint16(at + 28, true);
    files.push([decoder.decode(name), new Uint8Array(zip, start, size)]);
    at = start + size;
  }
  return files;
}

/**
 * @param {ArrayBuffer} bundle
 * @returns {Promise<ArrayBuffer>} the zip file inside
 */
export function unwrap(bundle) {
  const [[, deflated]] = filesOf(bundle);
  const inflated = new Response(deflated).body?.pipeThrough(new DecompressionStream("deflate-raw"));
  return new Response(inflated).arrayBuffer();
}
