"""Word documents and Outlook messages, built from the formats' specifications."""

import struct

from tests.sources.samples import zipped

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_FREE, _END, _TABLE = 0xFFFFFFFF, 0xFFFFFFFE, 0xFFFFFFFD
_SECTOR, _SMALL_SECTOR = 512, 64


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def word(*paragraphs, author="Ana Ruiz", prologue=""):
    """A paragraph is text, or XML if it starts with a tag."""
    body = "".join(f"<w:p>{p if p.startswith('<') else run(p)}</w:p>" for p in paragraphs)
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": (
                f'{prologue}<w:document xmlns:w="{_WORD}"><w:body>{body}</w:body></w:document>'
            ),
            "docProps/core.xml": f'<p xmlns:dc="dc"><dc:creator>{author}</dc:creator></p>',
        }
    )


def outlook_message(properties, *recipients):
    """A .msg, after MS-OXMSG. Each argument maps property ids to text, bytes, numbers or times."""
    count = len(recipients)
    root = _streams(properties, struct.pack("<8x4I8x", count, 0, count, 0))
    for index, recipient in enumerate(recipients):
        root[f"__recip_version1.0_#{index:08X}"] = _streams(recipient, bytes(8))
    return compound_file(root)


def _streams(properties, header):
    streams, table = {}, header
    for tag, value in properties.items():
        if isinstance(value, str | bytes):
            kind = 0x1F if isinstance(value, str) else 0x102
            content = value.encode("utf-16-le") if isinstance(value, str) else value
            streams[f"__substg1.0_{tag:04X}{kind:04X}"] = content
            number = len(content)
        elif isinstance(value, int):
            kind, number = 0x03, value
        else:
            kind, number = 0x40, (int(value.timestamp()) + 11_644_473_600) * 10**7
        table += struct.pack("<HHIQ", kind, tag, 6, number)
    return streams | {"__properties_version1.0": table}


def compound_file(root):
    """After MS-CFB, for streams under 4,096 bytes. A dictionary is a folder."""
    entries, small, small_table = [], bytearray(), []

    def chain(table, size, sector):
        first, count = len(table), -(-size // sector)
        table += [*range(first + 1, first + count), _END][:count]
        return first if count else _END

    def add(name, content):
        entry = {"name": name, "kind": 1, "next": _FREE, "child": _FREE, "start": 0, "size": 0}
        entries.append(entry)
        number = len(entries) - 1
        if isinstance(content, bytes):
            start = chain(small_table, len(content), _SMALL_SECTOR)
            entry.update(kind=2, start=start, size=len(content))
            small.extend(content + bytes(-len(content) % _SMALL_SECTOR))
        else:
            for key in sorted(content, key=lambda key: (len(key), key.upper()), reverse=True):
                child = add(key, content[key])
                entries[child]["next"], entry["child"] = entry["child"], child
        return number

    def sectors(content, filling=b"\0"):
        return bytes(content) + filling * (-len(content) % _SECTOR)

    def numbers(values):
        return sectors(struct.pack(f"<{len(values)}I", *values), b"\xff")

    def packed(entry):
        name = entry["name"].encode("utf-16-le")
        links = (_FREE, entry["next"], entry["child"], entry["start"], entry["size"])
        return struct.pack("<64sHBB3I36xIQ", name, len(name) + 2, entry["kind"], 1, *links)

    add("Root Entry", root)
    table = [_TABLE]
    entries[0].update(kind=5, start=chain(table, len(small), _SECTOR), size=len(small))
    index, folder = numbers(small_table), sectors(b"".join(map(packed, entries)))
    index_at, folder_at = chain(table, len(index), _SECTOR), chain(table, len(folder), _SECTOR)
    header = struct.pack(
        "<8s16x5H6x10I",
        *(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", 0x3E, 3, 0xFFFE, 9, 6),
        *(0, 1, folder_at, 0, 4096, index_at, len(index) // _SECTOR, _END, 0, 0),
    )
    return sectors(header, b"\xff") + numbers(table) + sectors(small) + index + folder
