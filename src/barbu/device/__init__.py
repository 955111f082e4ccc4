"""The use cases inside a browser, and the building of the files that take them there."""
