"""Online sources, one module a service."""
