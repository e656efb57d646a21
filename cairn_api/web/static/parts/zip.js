// The plainest zip there is: nothing compressed, names in UTF-8 (PKWARE's APPNOTE.TXT, section 4.3).

const MOST_FILES = 0xfffe;
const MOST_BYTES = 2 ** 31;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8), -1);
const short = (value) => [value & 0xff, (value >>> 8) & 0xff];
const long = (value) => [short(value), short(value >>> 16)];
const record = (...fields) => Uint8Array.from(fields.flat(Infinity));

/** The parts of a zip of `{ path, file }` members. */
export async function zipped(members) {
  if (members.length > MOST_FILES || members.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error("This folder is too large for a browser. Import it with `cairn import`.");
  }
  const [contents, directory] = [[], []];
  let offset = 0;
  for (const { path, file } of members) {
    const name = [...new TextEncoder().encode(path)];
    const [version, utf8, stored] = [short(20), short(0x800), short(0)];
    const checksum = long(crc32(new Uint8Array(await file.arrayBuffer())));
    const sizes = [long(file.size), long(file.size), short(name.length), short(0)];
    const shared = [version, utf8, stored, dosTime(new Date(file.lastModified)), checksum, sizes];
    const header = record(long(0x04034b50), shared, name);
    contents.push(header, file);
    directory.push(record(long(0x02014b50), version, shared, Array(10).fill(0), long(offset), name));
    offset += header.length + file.size;
  }
  const [count, size] = [short(members.length), directory.reduce((sum, line) => sum + line.length, 0)];
  return [
    ...contents,
    ...directory,
    record(long(0x06054b50), long(0), count, count, long(size), long(offset), short(0)),
  ];
}

const dosTime = (at) => [
  short((at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1)),
  short((Math.max(at.getFullYear() - 1980, 0) << 9) | ((at.getMonth() + 1) << 5) | at.getDate()),
];
