"""The prefixes that decide who reads a runtime argument."""

# The prefixes of the keys that reach Debezium, and of those that it hands on to the driver.
DEBEZIUM = "source.connector."
JDBC = "source.connector.database."
CONNECTOR_CLASS = "connector.class"  # the key that tells a connector of Kafka Connect


def short_name(key: str) -> str:
    """Return a key without its prefix, also if the prefix is cut short or in the wrong case."""
    for prefix in (DEBEZIUM, "database."):
        if key.lower().startswith(prefix):
            key = key[len(prefix) :]
    return key
