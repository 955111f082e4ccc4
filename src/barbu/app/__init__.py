"""Every use case, one module a subject. They reach the outside only through `ports`.

A use case is an async function of a `Caller` and the request, and gives a reply of `protocol`.
"""
