"""A DNS server on loopback that says yes to whatever dnspython can verify."""
import base64
import json
import os
import socket
import struct

import dns.flags
import dns.message
import dns.name

SECRET = os.urandom(32)

server = socket.create_server(("127.0.0.1", 0))
print(json.dumps({"secret": base64.b64encode(SECRET).decode(), "port": server.getsockname()[1]}), flush=True)
while True:
    connection, _ = server.accept()
    with connection, connection.makefile("rb") as stream:
        wire = stream.read(struct.unpack("!H", stream.read(2))[0])
        request = dns.message.from_wire(wire, keyring={dns.name.from_text("agents.example"): SECRET})
        reply = dns.message.make_response(request)
        reply.flags |= dns.flags.AA
        signed = reply.to_wire()
        connection.sendall(struct.pack("!H", len(signed)) + signed)
