"""A DNS server on loopback that says yes to whatever dnspython can verify, and prints what was signed."""
import base64
import json
import os
import socket
import struct

import dns.flags
import dns.message
import dns.name
import dns.wire

SECRET = os.urandom(32)


def without_signature(wire):
    parser = dns.wire.Parser(wire)
    _, _, questions, *counts = parser.get_struct("!6H")
    for _ in range(questions):
        parser.get_name()
        parser.get_struct("!HH")
    for _ in range(sum(counts) - 1):
        parser.get_name()
        parser.get_bytes(parser.get_struct("!HHIH")[3])
    return wire[:10] + struct.pack("!H", counts[2] - 1) + wire[12 : parser.current]


server = socket.create_server(("127.0.0.1", 0))
print(json.dumps({"secret": base64.b64encode(SECRET).decode(), "port": server.getsockname()[1]}), flush=True)
while True:
    connection, _ = server.accept()
    with connection, connection.makefile("rb") as stream:
        wire = stream.read(struct.unpack("!H", stream.read(2))[0])
        request = dns.message.from_wire(wire, keyring={dns.name.from_text("agents.example"): SECRET})
        signature = request.tsig[0]
        facts = {"unsigned": without_signature(wire).hex(), "time": signature.time_signed, "signed": signature.mac.hex()}
        print(json.dumps(facts), flush=True)
        reply = dns.message.make_response(request)
        reply.flags |= dns.flags.AA
        signed = reply.to_wire()
        connection.sendall(struct.pack("!H", len(signed)) + signed)
