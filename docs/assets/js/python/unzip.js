// Opens the zip files that the build writes, several times faster than Python would.

const ENTRY = 0x04034b50; // the signature before each file

/**
 * @param {ArrayBuffer} archive with every file deflated, and its size in its own header
 * @returns {Promise<[path: string, content: Uint8Array][]>}
 */
export function unzip(archive) {
  const view = new DataView(archive);
  /** @type {Promise<[string, Uint8Array]>[]} */
  const files = [];
  for (let at = 0; view.getUint32(at, true) === ENTRY; ) {
    const size = view.getUint32(at + 18, true);
    const name = new Uint8Array(archive, at + 30, view.getUint16(at + 26, true));
    const start = at + 30 + name.length + view.getUint16(at + 28, true);
    const { readable, writable } = new DecompressionStream("deflate-raw");
    const writer = writable.getWriter();
    const written = [writer.write(new Uint8Array(archive, start, size)), writer.close()];
    files.push(
      Promise.all([new Response(readable).arrayBuffer(), ...written]).then(([content]) => [
        new TextDecoder().decode(name),
        new Uint8Array(content),
      ]),
    );
    at = start + size;
  }
  return Promise.all(files);
}
