"""Online sources, one module a service."""

DELETED_WORK = "W4285719527"  # OpenAlex's id for every deleted work, which still occurs in reference lists
