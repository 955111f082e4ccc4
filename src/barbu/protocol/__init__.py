"""Every request, reply, socket event and refusal, as plain JSON data.

`/openapi.json` is made from these types, and the browser's types from that. They need no library
to be used; the server checks each request against its type, strictly, before anything else.
"""
