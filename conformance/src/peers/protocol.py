"""The adapters' side of the protocol that protocol.ts describes."""

import json
import os
import sys

_published = {}
_unfinished_line = b""


def emit(event, **fields):
    # One write, so that the lines of two threads never mix.
    sys.stdout.write(json.dumps({"event": event, **fields}) + "\n")
    sys.stdout.flush()


def found(name, host, port, addresses, txt):
    """Reports a resolved service. `txt` is a list of byte strings."""
    strings = [bytes(string).decode("latin1") for string in txt if string]
    addresses = sorted({address.split("%")[0] for address in addresses})
    emit("found", service=dict(name=name, host=host.rstrip("."), port=port, addresses=addresses, txt=strings))


def txt_bytes(strings):
    return [string.encode("latin1") for string in strings]


def pack_txt(strings):
    return b"".join(bytes([len(string)]) + string for string in strings) or b"\0"


def unpack_txt(rdata):
    strings = []
    while rdata:
        strings.append(rdata[1 : 1 + rdata[0]])
        rdata = rdata[1 + rdata[0] :]
    return strings


def read_commands(publication, browse):
    """Carries out the commands that have arrived. Call it whenever standard input is readable.

    `publication(id, name, type, port, txt, subtypes)` gives an object with `withdraw()` and `update(txt)`.
    """
    global _unfinished_line
    chunk = os.read(0, 1 << 16)
    if not chunk:
        os._exit(0)
    *lines, _unfinished_line = (_unfinished_line + chunk).split(b"\n")
    for command in map(json.loads, lines):
        if command["do"] == "browse":
            browse(command["type"], command["subtype"])
        elif command["do"] == "publish":
            service = {**command["service"], "txt": txt_bytes(command["service"]["txt"])}
            _published[command["id"]] = publication(command["id"], **service)
        elif command["do"] == "update":
            _published[command["id"]].update(txt_bytes(command["txt"]))
        else:
            _published.pop(command["id"]).withdraw()
    return True  # Keeps a GLib watch in place.
