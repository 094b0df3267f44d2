"""What a page may load and run: only this site's own files."""

POLICY = (
    "default-src 'self'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
UNFRAMED_POLICY = f"{POLICY}; frame-ancestors 'none'"
